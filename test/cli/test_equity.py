import pytest


def test_rollouts_estimate_a_known_equity(cli):
    report = cli("equity", "AsKs", "--rollouts", "200,000", "--json").json
    assert (report["rollouts"], report["exact"]) == (200_000, False)
    assert abs(report["equity"] - 0.6704) < 2 * report["ci95"] < 0.005


def test_the_river_is_counted_exactly(cli):
    report = cli("equity", "KsKd", "--board", "Kh7c2d9sAh", "--json").json
    assert (report["rollouts"], report["ci95"], report["outs"]) == (990, 0, [])
    assert report["equity"] == pytest.approx(987 / 990)  # only the three pairs of aces win


def test_a_draw_is_shown_with_its_outs(cli):
    assert "outs     15" in cli("equity", "As", "Ks", "--board", "2s7s9h", "--opponents", 3).out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("As", "two cards"),
        ("AsKs --board As2c3c", "twice"),
        ("AsKs --board 2c3c4c5c6c7c", "3, 4 or 5"),
        ("AsKs --opponents 9", "from 1 to 8"),
    ],
)
def test_impossible_input_is_refused(cli, words, cause):
    assert cause in cli("equity", *words.split()).refusal
