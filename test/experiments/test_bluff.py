from random import Random

import pytest

from baxter_poker.experiments.bluff import Bluffer
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Seating


@pytest.mark.parametrize(("hole", "share"), [("5c3h", 0.5), ("AcJh", 0), ("KcKh", 1)])
def test_the_bluffer_bets_half_of_its_worst_hands(hole, share):
    bluffer = Bluffer(Seating(Random(0)))
    view = make_view(parse_cards(hole), parse_cards("Kd9h7c4s2d"))
    bets = sum(bluffer.decide(view).action.aggressive for _ in range(1000))
    assert bets / 1000 == pytest.approx(share, abs=0.05)


def test_reproduce_measures_the_gain_and_the_time_to_notice(cli):
    words = ("reproduce", "truco", "--holdem", "--jobs", 1, "--evenings")
    report = cli(*words, 3, "--hands", 600, "--json").json
    gains = {row["name"]: row["gain"] for row in report["gains"]}
    assert list(gains) == ["bluffer", "equity", "raise"]
    assert gains["equity"]["mean"] > gains["equity"]["ci95"] > 0
    assert [0 < row["median"] < 300 for row in report["notice"]] == [True, True]
    assert "honest to bluffing" in cli(*words, 1, "--hands", 4).out
