from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.holdem.view import Outcome
from baxter_poker.policies.base import Seating
from baxter_poker.policies.cases.opponents import Habits
from baxter_poker.policies.opponents import Opponents
from baxter_poker.policies.registry import load_policy

TYPES = ["tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive"]


def at_a_table(seats):
    return Opponents(Seating(Random(0), seats=seats), "cases", Habits, lambda _: Habits())


def watched(names, hands):
    """The habits of the others, as the first player sees them while the button goes round."""
    seats, opponents = len(names), at_a_table(len(names))
    policies = [load_policy(name, Seating(Random(0), Game.LIMIT, seats)) for name in names]
    for number, cards in enumerate(islice(deals(0), hands)):
        turn = number % seats
        hand = play_hand(Stakes(), [200] * seats, policies[turn:] + policies[:turn], cards)
        outcome = hand.outcome(-turn % seats)
        for seat, habits, _ in opponents.after(outcome):
            habits.learn(outcome, seat)
    return [habits for _, habits, _ in opponents.after(outcome)]


@pytest.mark.parametrize("kind", TYPES)
def test_each_type_is_known_heads_up(kind):
    [habits] = watched(["equity", kind], 200)
    assert habits.kind(2) == kind


def test_each_type_is_known_at_a_full_table():
    found = watched(["equity", *TYPES, "equity"], 300)
    assert [habits.kind(6) for habits in found[:4]] == TYPES


def test_nobody_is_judged_on_a_few_hands():
    assert watched(["equity", "raise"], 3)[0].kind(2) == ""


def test_showdowns_tell_who_bluffs():
    [wild], [honest] = watched(["call", "raise"], 60), watched(["call", "tight-passive"], 60)
    assert honest.bluffing < 0.3 < 0.7 < wild.bluffing


def test_the_others_are_still_known_when_one_goes_broke():
    opponents = at_a_table(3)
    outcome = Outcome(Stakes(), 0, (), (), (9, 9, 9), (), ((),) * 3, (9, -9, 0))
    [_, (_, stays, _)] = opponents.after(outcome)
    assert opponents.at(0, make_view(parse_cards("AsKs"))) is stays
