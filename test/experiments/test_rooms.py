from baxter_poker.experiments.robots import Outcome
from baxter_poker.experiments.rooms import count, entrants, passes

SOUND = dict.fromkeys(["misreads", "misread_actions", "collisions"], 0)
SOUND.update(history_agrees=True, min_clearance_m=0.04, top_tip_speed=0.24)


def counted(*odd_ones):
    outcomes = [*odd_ones, *[([], SOUND)] * (70 - len(odd_ones))]
    return count([Outcome(1, e, *one) for e, one in zip(entrants(70, seed=1), outcomes)])


def test_three_rooms_of_seventy_may_be_troubled_and_none_misread_or_unfinished():
    troubled = (["Unnoticed: Please deal the flop"], SOUND)
    assert counted()["baxter_deals"] == 10
    assert passes(counted(*[troubled] * 3))
    assert not passes(counted(*[troubled] * 4))
    assert not passes(counted(([], {**SOUND, "misread_actions": 1})))
    assert not passes(counted((["it crashed"], None)))
