from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.arena.dealer import play_hand
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game, Stakes, Street, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.bluff import BluffAware, BluffMemory, Recollection, revealed_bets
from baxter_poker.policies.profiles import profile_folder
from baxter_poker.policies.registry import load_policy

RIVER = "Kd9h7c4s2d"
AIR, SET, BOTTOM_PAIR = "5c3h", "KcKh", "2cJh"
BET_ON_THE_RIVER = make_view(parse_cards(BOTTOM_PAIR), parse_cards(RIVER), pot=20, to_call=4)


class Folder:
    def decide(self, view):
        return Decision(view.options.check_or_fold(), ("I give up.",))


class Bettor:
    def decide(self, view):
        options = view.options
        return Decision(
            options.raise_to() if view.street > Street.PREFLOP else options.check_or_call()
        )


def seat(name, profile=None):
    return load_policy(name, Seating(Random(0), profile=profile))


def bet_into(watcher, hole, board=RIVER):
    """The opponent bets three streets with these cards."""
    cards = parse_cards(board + hole + BOTTOM_PAIR)
    return play_hand(Stakes(), [200, 200], [Bettor(), watcher], cards)


def shown(policy, hole, hands=2):
    outcome = bet_into(seat("call"), hole).outcome(1)
    for _ in range(hands):
        policy.observe(outcome)
    return policy


def test_a_bet_is_judged_by_the_cards_that_were_out_when_it_was_made():
    hand = bet_into(seat("call"), "6c5h", board="Kd9h7c8s3d")
    assert list(revealed_bets(hand.outcome(1), 0)) == [True, False, False]


def test_its_own_bets_and_cards_that_stay_hidden_teach_nothing():
    bettor = seat("raise+bluff")
    bettor.observe(bet_into(seat("call"), AIR).outcome(0))
    assert bettor.memory.state == Recollection()

    class FoldsOnTheRiver:
        def decide(self, view):
            return (Folder() if view.street is Street.RIVER else seat("call")).decide(view)

    assert list(revealed_bets(bet_into(FoldsOnTheRiver(), AIR).outcome(1), 0)) == []


def test_a_fold_becomes_a_call_against_a_known_bluffer():
    decision = shown(BluffAware(Folder(), Seating(Random(0))), AIR).decide(BET_ON_THE_RIVER)
    assert decision.action.verb is Verb.CALL
    assert decision.reasons[0] == "I would have folded, but you may well be bluffing."
    assert decision.beliefs[-1].probability > 0.9


def test_a_call_becomes_a_fold_against_somebody_who_always_has_it():
    view = BET_ON_THE_RIVER._replace(hole=parse_cards("AcJh"))
    assert shown(seat("call+bluff"), SET).decide(view).action.verb is Verb.FOLD
    assert shown(seat("call+bluff"), AIR).decide(view).action.verb is Verb.CALL


def test_nothing_is_overruled_on_little_evidence():
    wrapped = shown(BluffAware(Folder(), Seating(Random(0))), AIR, hands=1)
    assert wrapped.decide(BET_ON_THE_RIVER).action.verb is Verb.FOLD


@pytest.mark.parametrize("game", Game)
def test_raises_and_play_before_the_flop_are_left_alone(game):
    for name, board in (("raise", RIVER), ("call", "")):
        view = make_view(parse_cards(AIR), parse_cards(board), pot=20, to_call=4, game=game)
        wrapped = shown(seat(f"{name}+bluff"), SET)
        assert wrapped.decide(view).action == seat(name).decide(view).action


def test_the_wrapped_policys_score_and_net_still_reach_the_page():
    view = make_view(parse_cards("AsKs"))
    plain, wrapped = seat("ichen").decide(view), seat("ichen+bluff").decide(view)
    assert (wrapped.score, wrapped.firing) == (plain.score, plain.firing)


def test_the_memory_and_the_wrapped_learner_are_both_kept_in_the_profile():
    first = shown(seat("neural+bluff", "Ana"), AIR)
    second = seat("neural+bluff", "Ana")
    assert second.memory.state == first.memory.state != Recollection()
    assert seat("neural", "Ana").predictor.experience.moves_seen == 8
    assert shown(second, SET).memory.state.bluffing == pytest.approx(
        shown(first, SET).memory.state.bluffing
    )


def test_a_profile_with_an_impossible_belief_is_refused():
    shown(seat("call+bluff", "Ana"), AIR)
    (profile_folder("Ana") / "bluff.json").write_text('{"version": 1, "learned": {"bluffing": 7}}')
    with pytest.raises(InputError, match="out of range"):
        seat("call+bluff", "Ana")


@given(st.lists(st.booleans(), max_size=300))
def test_no_past_stops_it_from_noticing_a_change(past):
    memory = BluffMemory(Recollection())
    for bluffed in [*past, *[False] * 30]:
        memory.see(bluffed)
    assert memory.state.bluffing < 0.5
    for _ in range(3):
        memory.see(True)
    assert memory.state.bluffing > 0.5
