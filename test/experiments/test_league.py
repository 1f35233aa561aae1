import pytest

from baxter_poker.arena.statistics import Estimate
from baxter_poker.experiments.league import Standing

SMALL = "--hands", 600, "--jobs", 1


def test_a_standing_counts_only_clear_results():
    results = [Estimate(100, 30), Estimate(10, 40), Estimate(-200, 120)]
    standing = Standing("me", dict(zip("abc", results)))
    assert (standing.wins, standing.losses) == (1, 1)
    assert standing.mean == pytest.approx((-30, 130 / 3))


def test_both_games_are_ranked_and_what_one_wins_the_other_loses(cli):
    rows = cli("league", "call", "equity", "random", *SMALL, "--json").json["rows"]
    for game in ("limit", "no-limit"):
        table = {row["policy"]: row["against"] for row in rows if row["game"] == game}
        assert next(iter(table)) == "equity"
        assert table["equity"]["call"]["mbb_per_hand"] > 0
        assert table["equity"]["call"]["mbb_per_hand"] == -table["call"]["equity"]["mbb_per_hand"]


def test_the_table_has_a_row_for_each_policy(cli):
    lines = cli("league", "call", "equity", "--game", "limit", *SMALL).out.splitlines()
    assert [line.split()[:3] for line in lines[2:4]] == [
        ["1", "equity", "1-0"],
        ["2", "call", "0-1"],
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["call"], "two or more"),
        (["call", "call"], "each named once"),
        (["call", "cfr=mine.npz", "--game", "no-limit"], "only heads-up limit"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(cli, words, message):
    assert message in cli("league", *words).refusal
