from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game, Stakes, Verb
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.neural.player import Facts, RulePlayer, apply_rules
from baxter_poker.policies.profiles import profile_folder
from baxter_poker.policies.registry import load_policy

NO_LIMIT = Stakes(Game.NO_LIMIT)
RIVER = "Kd9h7c4s2d"
AIR, MIDDLE_PAIR, TOP_PAIR, SET = "5c3h", "7dJc", "KcTh", "KcKh"


def seat(name, profile=None, game=Game.NO_LIMIT):
    return load_policy(name, Seating(Random(0), game, profile=profile))


def spot(hole, board="", pot=None, to_call=None, game=Game.NO_LIMIT):
    return make_view(parse_cards(hole), parse_cards(board), pot, to_call, game)


def after_playing(opponent, hands=150, profile=None):
    players = [seat("neural", profile), opponent]
    for cards in islice(deals(1), hands):
        play_hand(NO_LIMIT, [200, 200], players, cards)
        players.reverse()
    return players[hands % 2]


class FoldsAfterTheFlop:
    def decide(self, view):
        options = view.options
        return Decision(options.check_or_fold() if view.board else options.check_or_call())


def rules_in_plain_words(facts):
    if facts.board:
        most_raises = 3 if facts.chance >= 19 else 2 if facts.chance >= 16 else 1
        worth_a_bet = facts.chance >= 12
    elif facts.stack <= 5:
        return "all_in"
    else:
        most_raises = 2 if facts.group <= 2 else 1
        worth_a_bet = facts.group <= (6 if facts.opponents <= 2 else 4)
    if facts.can_raise and facts.raises < most_raises:
        if worth_a_bet and (most_raises > 1 or not facts.expect_raise):
            return "raise"
        if not worth_a_bet and facts.expect_fold:
            return "bluff"
    return "call" if not facts.owed or facts.good_odds or facts.group in (1, 2) else "fold"


def test_the_net_agrees_with_the_rules_on_both_sides_of_every_threshold():
    before = product([0], (5, 6), (2, 3, 4, 5, 6, 7), (2, 3), [0])
    after = product([3], [0], [0], [1], (0, 11, 12, 15, 16, 18, 19, 20))
    cases = [
        Facts(*hand, *betting)
        for hand in (*before, *after)
        for betting in product((0, 1, 2), *[(0, 1)] * 5)
    ]
    assert [f for f in cases if apply_rules(f).decision != rules_in_plain_words(f)] == []


def test_the_page_can_replay_a_decision():
    firing = seat("neural").decide(spot(SET, RIVER)).firing
    run = Engine(parse_tina(firing.net)).start(dict(firing.marking))
    for transition in firing.transitions:
        run.fire(transition)
    assert (firing.transitions[-1], run.choices()) == ("raise", [])


@pytest.mark.parametrize(("chips", "action"), [(9, "raise to 10"), (10, "call 1")])
def test_do_or_die_starts_at_five_big_blinds_whatever_the_cards(chips, action):
    view = spot("9c2d")
    options = view.options._replace(max_raise_to=chips + 1)
    view = view._replace(stacks=(198, chips), options=options)
    assert str(RulePlayer(Random(0)).decide(view).action) == action


def test_a_strong_hand_bets_more_and_more_steadily_than_a_fair_one():
    player = RulePlayer(Random(0))
    fair, strong = (
        [player.decide(spot(hole, RIVER, pot=100)).action.amount for _ in range(200)]
        for hole in (MIDDLE_PAIR, SET)
    )
    assert 30 <= min(fair) < 40 < 80 < max(fair) <= 90
    assert 74 <= min(strong) < max(strong) <= 100


@pytest.mark.parametrize(("to_call", "verb"), [(4, Verb.CALL), (60, Verb.FOLD)])
def test_a_weak_hand_calls_by_the_pot_odds(to_call, verb):
    view = spot("QcTh", RIVER, pot=40 + to_call, to_call=to_call)
    assert RulePlayer(Random(0)).decide(view).action.verb is verb


def test_it_learns_to_bluff_somebody_who_folds_and_not_somebody_who_calls():
    view = spot(AIR, RIVER, pot=20)
    bluff = after_playing(FoldsAfterTheFlop()).decide(view)
    assert bluff.action.verb is Verb.BET
    assert bluff.reasons[0] == "I expect a fold, so I bluff."
    assert bluff.beliefs[0].probability > 0.7
    assert after_playing(seat("call")).decide(view).action.verb is Verb.CHECK


def test_it_learns_to_bet_only_a_strong_hand_into_a_raiser():
    wary = after_playing(seat("raise"), hands=20)
    assert seat("neural").decide(spot(MIDDLE_PAIR, RIVER)).action.verb is Verb.BET
    assert wary.decide(spot(MIDDLE_PAIR, RIVER)).action.verb is Verb.CHECK
    assert wary.decide(spot(TOP_PAIR, RIVER)).action.verb is Verb.BET


def test_it_respects_a_rare_bet_and_calls_a_constant_one():
    view = spot(MIDDLE_PAIR, RIVER, pot=20, to_call=10)
    assert after_playing(seat("call")).decide(view).action.verb is Verb.FOLD
    assert after_playing(seat("raise"), hands=20).decide(view).action.verb is Verb.CALL


def test_what_it_learns_is_kept_under_the_persons_name():
    learned = after_playing(seat("raise"), hands=10, profile="Ana").predictor.experience
    assert seat("neural", "Ana").predictor.experience == learned
    assert seat("neural", "Bo").predictor.experience == seat("neural").predictor.experience
    assert learned != seat("neural").predictor.experience


def test_a_damaged_profile_is_refused_when_it_sits_down():
    after_playing(seat("raise"), hands=2, profile="Ana")
    stored = profile_folder("Ana") / "neural.json"
    stored.write_text(stored.read_text().replace("[[[", "[[[0,"))
    with pytest.raises(InputError, match="5-6-6-3"):
        seat("neural", "Ana")


class Checked:
    """The hand refuses an illegal action; this checks the rest of a decision."""

    def __init__(self, policy):
        self._policy = policy
        self.observe = policy.observe

    def decide(self, view):
        decision = self._policy.decide(view)
        assert len(decision.reasons) >= 2
        assert all(0 <= belief.probability <= 1 for belief in decision.beliefs)
        return decision


@settings(max_examples=40)
@given(
    st.sampled_from(Game),
    st.lists(st.integers(1, 80), min_size=2, max_size=9),
    st.integers(0, 1),
    st.integers(0, 999),
)
def test_it_plays_legally_at_any_table(game, stacks, ante, seed):
    players = [Checked(seat("neural+bluff", game=game))]
    players += [seat("random" if place % 2 else "call") for place in range(1, len(stacks))]
    for cards in islice(deals(seed), 20):
        assert sum(play_hand(Stakes(game, ante=ante), stacks, players, cards).net()) == 0
        players.append(players.pop(0))
