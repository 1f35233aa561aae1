import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.holdem.betting import Game, Stakes, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Seating
from baxter_poker.policies.cases import load
from baxter_poker.policies.cases.policy import CasePolicy, ready_case_base
from baxter_poker.policies.cases.storage import SHIPPED
from baxter_poker.policies.registry import load_policy

SEATING = Seating(Random(0), Game.NO_LIMIT)


def seated(game=Game.NO_LIMIT, profile=None):
    return load(Seating(Random(0), game, profile=profile))


def view(hole, board="", pot=None, to_call=None, game=Game.NO_LIMIT):
    return make_view(parse_cards(hole), parse_cards(board), pot, to_call, game)


def after_playing(name, hands=60, profile=None):
    policy = seated(profile=profile)
    policies = [policy, load_policy(name, Seating(Random(1), Game.NO_LIMIT))]
    for cards in islice(deals(1), hands):
        play_hand(Stakes(Game.NO_LIMIT), [200, 200], policies, cards)
        policies.reverse()
    return policy


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("seats", [2, 3, 6, 9])
def test_it_plays_legally_with_any_stacks(game, seats):
    rng = Random(seats)
    names = ["cases", "random"] * seats
    policies = [load_policy(name, Seating(rng, game, seats)) for name in names[:seats]]
    for cards in islice(deals(seats), 20):
        stacks = [rng.choice([1, 2, 7, 40, 5000]) for _ in policies]
        assert sum(play_hand(Stakes(game, ante=1), stacks, policies, cards).net()) == 0


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize(
    ("spot", "verb"),
    [
        (("As Ah",), Verb.RAISE),
        (("7s 2h", "", 60, 40), Verb.FOLD),
        (("As Ah", "Jd 8c 2s", 12, 0), Verb.BET),
        (("Qs Qh", "Jd 8c 2s 3h", 20, 0), Verb.BET),
        (("As Ks", "Qs Js Ts 3h 2d", 30, 10), Verb.RAISE),
        (("4s 3h", "Ad Kc Qs 9h 7d", 30, 10), Verb.FOLD),
    ],
)
def test_plain_decisions(game, spot, verb):
    assert seated(game).decide(view(*spot, game=game)).action.verb is verb


def test_its_reasons_quote_real_hands_that_are_like_this_one():
    tally, *quoted = seated().decide(view("As Ah", "Jd 8c 2s", 12, 0)).reasons[1:5]
    assert tally.startswith("In the 40 most similar hands")
    assert len(quoted) == 3
    assert all(re.search(r"with ([AKQ]). \1. on .. .. .. \(open_\d #\d+\)", q) for q in quoted)


def test_it_calls_a_player_who_always_bets_and_believes_one_who_seldom_does():
    third_pair = view("8s 7h", "Ad Kc 8d 4h 2s", 40, 20)
    assert after_playing("raise").decide(third_pair).action.verb is not Verb.FOLD
    assert after_playing("tight-passive", 150).decide(third_pair).action.verb is Verb.FOLD


def test_it_does_not_bluff_a_player_who_never_folds():
    policy, paper = after_playing("call"), CasePolicy(ready_case_base(SHIPPED), SEATING, False)
    airs = [view(hole, "Ad Kc 9d", 12, 0) for hole in ("6s 5s", "4h 3h", "7c 6c", "5d 4c")]
    assert any(paper.decide(air).action.aggressive for air in airs)
    assert not any(policy.decide(air).action.aggressive for air in airs)


def test_what_it_learned_is_kept_under_the_persons_name():
    beliefs = after_playing("raise", 10, profile="Ann").decide(view("As Ah")).beliefs
    assert seated(profile="Ann").decide(view("As Ah")).beliefs == beliefs
    assert seated(profile="Bob").decide(view("As Ah")).beliefs != beliefs


def test_without_a_like_case_it_plays_by_equity():
    policy = CasePolicy(replace(ready_case_base(SHIPPED), shelves={}), SEATING)
    decision = policy.decide(view("As Ah"))
    assert decision.action.aggressive
    assert decision.reasons[-1] == "I know of no hand like this."
