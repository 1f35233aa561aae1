from dataclasses import replace
from random import Random

import pytest

from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.interfaces.table_state import NetRun
from baxter_poker.policies.base import Seating
from baxter_poker.policies.chen import ichen
from baxter_poker.web.replay import Step, review


def test_repeats_make_one_step_that_gives_the_places_it_changed(counting_run):
    [replay] = review((counting_run,)).replays
    assert replay.start == (("ranks", 3),)
    assert replay.steps == (
        Step("count", 3, "", "Scoring", 3.0, (("ranks", 0), ("score", 6)), 3),
        Step("bet", 1, "Six is <b>enough</b>.", "Decision", 3.0, (("score", 0), ("bets", 1)), 0),
    )


def test_a_net_is_drawn_once_however_often_it_ran(counting_run):
    other = NetRun("tr go ->", transitions=("go",))
    result = review((counting_run, NetRun(), other, counting_run))
    assert [replay and replay.drawing for replay in result.replays] == [0, None, 1, 0]
    assert len(result.drawings) == 2


@pytest.mark.parametrize(
    "fault", [{"net": "tr ["}, {"transitions": ("bet",)}, {"places": ("nowhere",)}], ids=str
)
def test_a_record_that_does_not_fit_its_net_has_no_replay(counting_run, fault):
    assert review((replace(counting_run, **fault),)).replays == (None,)


@pytest.mark.parametrize("hole", ["AsKs", "7h7d", "2c9d"])
def test_the_steps_lead_to_the_score_that_ichen_gave(hole):
    decision = ichen(Seating(Random(0))).decide(make_view(parse_cards(hole), ()))
    net, marking, fired = decision.firing
    [replay] = review((NetRun(net, *zip(*marking), fired),)).replays
    tokens = dict(replay.start)
    for step in replay.steps:
        tokens.update(step.tokens)
    assert (tokens.get("score", 0) - tokens.get("debt", 0)) / 2 == decision.score
    assert sum(step.times for step in replay.steps) == len(fired)


@pytest.mark.parametrize("board", ["2c7d9h", "2c7d9hKd", "2c7d9hKdAd"])
def test_a_later_street_is_replayed_in_words(board):
    view = make_view(parse_cards("AsKs"), parse_cards(board), pot=12, to_call=4)
    net, marking, fired = ichen(Seating(Random(0))).decide(view).firing
    result = review((NetRun(net, *zip(*marking), fired),))
    [replay], [drawing] = result.replays, result.drawings
    assert dict(replay.start)["street"] == view.street
    assert ("Later streets, price" in drawing, "Suit identification" in drawing) == (True, False)
    assert replay.steps[0].label == "The flop is out, so the later modules decide."
    assert replay.meanings["equity"] == "% of the pot that my cards win"
