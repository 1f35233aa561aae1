"""Policies at tables of three and four, as the referee would seat them."""

import re
from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, Game, Stakes, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.interfaces.hand_record import record_of
from baxter_poker.policies.base import Opponent, Seating
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.policies.registry import DEFAULT_POLICY, POLICY_NAMES, levels, load_policy

HEADS_UP_ONLY = ("cfr", "adaptive")
LEARNERS = ("neural", "cases", "call+bluff")


def play(player, name, others, hands, game=Game.LIMIT):
    """Its explanations, while the button goes round."""
    seats, explanations = len(others) + 1, []
    table = [None, *(load_policy(other, Seating(Random(0), game, seats)) for other in others)]
    for cards in islice(deals(3), hands):
        own, hand = table.index(None), Hand(Stakes(game), [200] * seats)
        for seat in range(seats):
            hand.deal_hole(seat, cards[5 + 2 * seat : 7 + 2 * seat])
        while hand.phase in (Phase.BETTING, Phase.DEALING):
            if hand.phase is Phase.DEALING:
                hand.deal_board(cards[len(hand.board) :][: hand.cards_due])
            elif hand.to_act == own:
                chosen = player.decide(name, record_of(hand, [own]))
                explanations.append(chosen.explanation)
                hand.act(Action(Verb(chosen.verb), chosen.amount))
            else:
                hand.act(table[hand.to_act].decide(hand.view()).action)
        player.observe(name, record_of(hand, range(seats)), own)
        table.append(table.pop(0))
    return explanations


def opinion(player, name, person):
    """What it believes of one person, when they are the only one left at a table of three."""
    player.opponents = (person, Opponent())
    hand = Hand(Stakes(), [200] * 3)
    hand.deal_hole(0, parse_cards("AsKs"))
    hand.act(hand.options().check_or_fold())
    return player.decide(name, record_of(hand, [0])).explanation.gauges


@pytest.mark.parametrize("name", [*POLICY_NAMES, "ichen+bluff"])
@pytest.mark.parametrize(
    ("seats", "game"), [(2, Game.LIMIT), (3, Game.LIMIT), (4, Game.NO_LIMIT)], ids=str
)
def test_a_policy_plays_and_says_why_in_plain_words_or_names_one_that_can(name, seats, game):
    player = PolicyPlayer(game, Random(0), seats=seats)
    if name in HEADS_UP_ONLY and seats > 2:
        with pytest.raises(InputError, match=f"for {seats} seats, use cases"):
            player.seat(name)
        return
    explanations = play(player, name, ["random", "call", "equity"][: seats - 1], 6, game)
    assert explanations
    for explanation in explanations:
        assert not re.search(r"\d|net |token|fires", explanation.reasons[0])


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("seats", [3, 4])
def test_the_default_and_every_level_can_sit_down(game, seats):
    for name in (DEFAULT_POLICY, *levels(game, seats).values()):
        assert PolicyPlayer(game, Random(0), seats=seats).seat(name)


@pytest.mark.parametrize("name", LEARNERS)
def test_what_is_learned_stays_with_each_person_and_in_their_own_profile(name):
    player = PolicyPlayer(Game.LIMIT, Random(0))
    player.opponents = meek, wild = Opponent("Ana"), Opponent("Bo")
    play(player, name, ["call", "raise"], 12)
    of_meek, of_wild = opinion(player, name, meek), opinion(player, name, wild)
    raising = {"neural": 2, "cases": 1, "call+bluff": 0}[name]
    assert of_meek[raising].probability + 0.2 < of_wild[raising].probability
    another_day = PolicyPlayer(Game.LIMIT, Random(0))
    [kept, fresh] = (opinion(another_day, name, Opponent(who)) for who in ("Bo", "Cy"))
    assert kept[raising].probability == pytest.approx(of_wild[raising].probability, abs=0.01)
    assert fresh[raising].probability + 0.2 < kept[raising].probability


def test_forgetting_leaves_nothing_of_somebody_without_a_profile():
    player = PolicyPlayer(Game.LIMIT, Random(0), seats=3)
    before = opinion(player, "cases", Opponent())
    play(player, "cases", ["raise", "call"], 4)
    assert opinion(player, "cases", player.opponents[0]) != before
    player.forget()
    assert opinion(player, "cases", player.opponents[0]) == before


def test_a_learner_that_fails_at_the_table_is_named(monkeypatch):
    monkeypatch.setattr("baxter_poker.policies.bluff.BluffAware.observe", lambda *_: 1 / 0)
    with pytest.raises(InputError, match=r"'call\+bluff' failed while observing a hand"):
        play(PolicyPlayer(Game.LIMIT, Random(0)), "call+bluff", ["call"], hands=1)
