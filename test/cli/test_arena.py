import pytest
from PIL import Image


def test_players_are_reported_in_the_order_given(cli):
    report = cli("arena", "random", "equity", "call", "--hands", 900, "--jobs", 1, "--json").json
    assert [player["policy"] for player in report["players"]] == ["random", "equity", "call"]
    random, equity, _ = report["players"]
    assert random["mbb_per_hand"] < 0 < equity["ci95"] < equity["mbb_per_hand"]
    assert sum(player["mbb_per_hand"] for player in report["players"]) == pytest.approx(0, abs=1e-6)


def test_a_single_hand_still_gives_an_interval(cli):
    assert cli("arena", "call", "random", "--hands", 1, "--jobs", 1, "--json").json["hands"] == 4


def test_freezeouts_report_the_share_of_games_won(cli):
    words = "arena raise raise --freezeouts 4 --game no-limit --blinds 5/10 --stack 50 --jobs 1"
    assert cli(*words.split(), "--json").json["players"][0]["share_won"] == 0.5
    assert "raise #2" in cli(*words.split()).out


def test_a_plot_and_a_history_are_written(cli, tmp_path):
    plot, history = tmp_path / "new folder" / "plot.png", tmp_path / "hands.phhs"
    words = ["arena", "call", "random", "--hands", 20, "--jobs", 1, "--history", history]
    assert cli(*words, "--plot", plot).status == 0
    assert len(Image.open(plot).getcolors(1 << 16)) > 10
    written = history.read_text()
    assert written.count("variant = ") == 20
    assert "File exists" in cli(*words).refusal
    assert history.read_text() == written


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("call", "2 to 9"),
        ("call " * 10, "2 to 9"),
        ("call smrat", "did you mean 'smart'"),
        ("call call --hands 0", "whole number"),
        ("call call --blinds 10", "like 5/10"),
        ("call call --blinds 10/5", "big blind"),
        ("call call --plot plot.txt", ".png"),
        ("call call --hands 10 --freezeouts 10", "not allowed with"),
        ("call call --freezeouts 10 --session 5", "leave out --session"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_file(cli, tmp_path, words, cause):
    history = tmp_path / "hands.phhs"
    assert cause in cli("arena", *words.split(), "--history", history).refusal
    assert not history.exists()


def test_a_hand_of_endless_raises_is_refused(cli, monkeypatch):
    monkeypatch.setattr("baxter_poker.arena.dealer.MOST_ACTIONS", 500)
    ran = cli(
        "arena", "raise", "raise", "--game", "no-limit", "--hands", 2, "--stack", 10**7, "--jobs", 1
    )
    assert "a hand has passed 500 actions" in ran.refusal
