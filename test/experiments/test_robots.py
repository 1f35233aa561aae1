import pytest

from baxter_poker.errors import PokerError
from baxter_poker.experiments.robots import Outcome, fleet, passes, tally, try_out
from baxter_poker.wiring.settings import Dealer

SOUND = {
    "misreads": 0,
    "misread_actions": 0,
    "history_agrees": True,
    "collisions": 0,
    "min_clearance_m": 0.04,
    "top_tip_speed": 0.24,
}
ENTRANTS = fleet(50, 0, seed=1)


def verdict(*odd_ones):
    outcomes = [*odd_ones, *[([], SOUND)] * (len(ENTRANTS) - len(odd_ones))]
    return passes(tally([Outcome(1, e, *one) for e, one in zip(ENTRANTS, outcomes)]), True)


def test_baxter_deals_on_every_fifth_robot_and_no_robot_comes_twice():
    entrants = fleet(50, 20, seed=1)
    assert sum(e.dealer is Dealer.BAXTER for e in entrants if e.calibrated) == 10
    assert len({entrant.seed for entrant in entrants}) == 70


def test_two_of_fifty_may_need_help():
    helped = (["I cannot read my card"], SOUND)
    assert verdict(helped, helped)
    assert not verdict(helped, helped, helped)


@pytest.mark.parametrize(
    "harm",
    [
        {"misreads": 1},
        {"history_agrees": False},
        {"collisions": 1},
        {"min_clearance_m": -0.001},
        {"top_tip_speed": 0.251},
        {"top_tip_speed": None},
    ],
)
def test_one_harm_or_one_missing_record_fails_the_fleet(harm):
    assert not verdict(([], {**SOUND, **harm}))


def test_a_game_that_did_not_end_fails_the_fleet():
    assert not verdict((["it crashed"], None))


def test_a_game_that_was_cut_short_is_not_kept_as_a_result(tmp_path, monkeypatch):
    def interrupted(*words, log):
        raise PokerError("interrupted")

    monkeypatch.setattr("baxter_poker.experiments.robots.play", interrupted)
    assert not try_out(fleet(0, 1, seed=1)[0], tmp_path).has_evidence
    assert not list(tmp_path.rglob("outcome.json"))
