from random import Random

import numpy as np
import pytest

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.holdem.betting import Action, Game, Stakes, Street, Verb
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.policies.adaptive.player import AdaptivePolicy
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.cfr.player import CfrPolicy
from baxter_poker.policies.cfr.purposes import Standing, purpose
from baxter_poker.policies.cfr.strategy import load_strategy
from baxter_poker.policies.registry import load_policy
from baxter_poker.solver.betting import Round, Start
from baxter_poker.solver.efforts import QUICK
from baxter_poker.solver.holes import HIGH_RANK, HOLE_COUNT, HOLE_NUMBER, HOLES
from baxter_poker.solver.search import Search
from baxter_poker.solver.situation import Situation
from baxter_poker.solver.subgame import Subgame

pytestmark = pytest.mark.slow

STAKES = Stakes(Game.NO_LIMIT)


class Niggler:
    """It never folds, and often bets an odd amount."""

    def __init__(self, rng):
        self.rng = rng

    def decide(self, view):
        odd = view.options.raise_to(view.options.min_raise_to + self.rng.randrange(view.pot))
        return Decision(odd if self.rng.random() < 0.3 else view.options.check_or_call())


@pytest.mark.parametrize("stakes", [STAKES, Stakes(Game.NO_LIMIT, 25, 50, ante=5)])
def test_it_and_adaptive_play_legally_at_any_depth_against_any_sizes(stakes):
    rng = Random(1)
    hasty = tuple(street._replace(iterations=5) for street in QUICK)
    adaptive = AdaptivePolicy(
        CfrPolicy(Search(hasty), rng), load_strategy(), Seating(rng, stakes.game)
    )
    adaptive.memory.evidence, adaptive.memory.hands = 30, 25  # so it leans in about half the hands
    players = [adaptive, Niggler(rng)]
    depths = [1, stakes.big_blind, *(rng.randint(1, 60 * stakes.big_blind) for _ in range(12))]
    hands = [
        play_hand(stakes, rng.sample([depth, 2 * depth], 2), rng.sample(players, 2), cards)
        for depth, cards in zip(depths, deals(seed=1))
    ]
    assert {move.street for hand in hands for move in hand.moves} == {0, 1, 2, 3}


@pytest.mark.parametrize(("stack", "least", "most"), [(20, 0.3, 0.5), (200, 0.02, 0.1)])
def test_an_all_in_is_called_by_fewer_hands_the_larger_it_is(stack, least, most):
    hand = Hand(STAKES, [stack, stack])
    hand.act(Action(Verb.RAISE, stack))
    [_, (call, chances)] = load_policy("cfr", Seating(Random(), Game.NO_LIMIT)).replies(hand.view())
    assert call.verb is Verb.CALL
    assert least < chances.mean() < most
    assert [chances[HOLE_NUMBER[parse_cards(hole)]] for hole in ("AsAh", "7s2h")] == [1, 0]


def test_a_rare_choice_is_never_played_and_an_attacker_is_told_so():
    policy = load_policy("cfr", Seating(Random(0), Game.NO_LIMIT))
    view = Hand(STAKES, [200, 200]).view()
    solved = policy.search.at(Situation.of(view), view.seat).chances
    told = np.array([chances for _, chances in policy.replies(view)])
    rare = (solved > 0) & (solved < 0.15)
    assert told.sum(axis=0) == pytest.approx(1)
    assert (told[rare] == 0).all()
    row, hole = np.unravel_index((solved * rare).argmax(), solved.shape)
    view = view._replace(hole=tuple(DECK[card] for card in HOLES[hole]))
    assert solved[row, hole] > 0.05
    assert policy.replies(view)[row][0] not in {policy.decide(view).action for _ in range(100)}


def test_the_quick_search_nearly_solves_a_small_pot_with_deep_stacks():
    sizes, outlook, iterations = QUICK[Street.TURN]
    first = Round(Start(STAKES, Street.TURN, stake=5, behind=195), sizes)
    game = Subgame(parse_cards("Ks9s4d2c"), np.ones((2, HOLE_COUNT), np.float32), first, outlook)
    game.iterate(iterations)
    pot = 2 * 5 / STAKES.big_blind
    assert game.exploitability() < 0.025 * pot


@pytest.mark.parametrize(
    ("hole", "board", "word"),
    [
        ("7s7d", "7h6hKc", "for value"),
        ("9h8h", "7h6hKc", "a semi-bluff"),
        ("3s2d", "7h9hKc", "a bluff"),
        ("9h8h", "7h6hKc2s2d", "a bluff"),
    ],
)
def test_a_bet_is_named_by_its_equity_against_the_range(hole, board, word):
    view = (
        Hand(STAKES, [200, 200]).view()._replace(hole=parse_cards(hole), board=parse_cards(board))
    )
    kings = np.where(HIGH_RANK == 11, 1, np.full(HOLE_COUNT, 0.01))
    standing = Standing.of(view.hole, view.board, kings)
    assert purpose(view, Action(Verb.BET, 4), standing).startswith(f"This is {word}")
