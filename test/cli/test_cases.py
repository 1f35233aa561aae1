from random import Random

import pytest

from baxter_poker.experiments.benchmarks.histories import write_hands

STREETS = ["preflop", "flop", "turn", "river"]


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Hands in which the players act at random."""
    path = tmp_path_factory.mktemp("histories") / "club.phhs"
    write_hands(path, 24, Random(3))
    return path


def test_a_trained_player_knows_its_own_hands_and_takes_a_seat(cli, history, tmp_path):
    model = tmp_path / "club.npz"
    assert cli("train", "cases", history, "--out", model, "--json").json["hands"] == 24
    own, shipped = (
        cli("score", "cases", history, "--json", *words).json for words in (["--model", model], [])
    )
    assert list(own["accuracy"]) == STREETS
    assert own["accuracy"]["flop"] > shipped["accuracy"]["flop"]
    decision = cli("decide", "--policy", f"cases={model}", "--hole", "AsKs", "--json").json
    assert "(club #" in decision["reasons"][2]


def test_cross_validation_never_asks_about_a_hand_that_it_learned_from(cli, history, tmp_path):
    cli("train", "cases", history, "--out", tmp_path / "club.npz")
    own = cli("score", "cases", history, "--model", tmp_path / "club.npz", "--json").json
    words = ["reproduce", "cases", history, "--only", "accuracy", "--jobs", 1, "--json"]
    rows = cli(*words).json["rows"]
    assert [row["name"] for row in rows] == STREETS
    assert rows[1]["measured"] < 100 * own["accuracy"]["flop"] - 10


def test_the_games_repeat_exactly_and_are_drawn(cli, tmp_path):
    words = ["reproduce", "cases", "--only", "profit", "--games", 3, "--hands", 9, "--jobs", 1]
    result = cli(*words, "--json", "--plot", tmp_path / "profit.svg").json
    [row] = result["rows"]
    assert (row["name"], row["paper"]) == ("profit", 60)
    assert row["measured"] == pytest.approx(sum(result["dollars_by_game"]) / 3 / 20 * 100)
    assert cli(*words, "--json").json == result
    assert "total profit" in (tmp_path / "profit.svg").read_text()


def test_refusals(cli, history, tmp_path):
    train, before = ["train", "cases", history, "--out"], history.read_bytes()
    assert "is not a model" in cli(*train, history).refusal
    assert "did you mean 'Ann'" in cli(*train, tmp_path / "m.npz", "--player", "Anne").refusal
    assert "not a case base" in cli("score", "cases", history, "--model", history).refusal
    assert "from 1 to 256" in cli("reproduce", "cases", "--jobs", 10**12).refusal
    assert history.read_bytes() == before
