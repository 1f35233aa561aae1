"""Following a hand: each round is solved as it comes, for the ranges that the last one left.

A bet of a size that the tree lacks is added to it, and the round is solved again, with the other
seat's earlier choices frozen (Brown and Sandholm, 2019). So no size is ever mistaken for another.
Only what both players see goes in, so an attacker or a coach can ask for the same solution.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple, Sequence, Tuple

import numpy as np

from baxter_poker.holdem.betting import BOARD_SIZES, Action, Move, Stakes, Street, Verb
from baxter_poker.holdem.view import View
from baxter_poker.solver.betting import FOLD, Node, Round, Sizes, Start
from baxter_poker.solver.holes import HOLE_COUNT, as_array, unseen
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.subgame import Outlook, Subgame

SURPRISE = 0.01
"""The chance allowed for a choice that the solution would never make."""
_NOISE = 0.02
"""A choice that is rarer than this is left over from the first iterations, and is dropped."""
_ANY_HOLES = np.ones((2, HOLE_COUNT), np.float32)


class StreetEffort(NamedTuple):
    sizes: Sizes
    outlook: Outlook
    iterations: int


Effort = Tuple[StreetEffort, ...]
"""By street."""

_OPENING = Sizes(((), (0.75,), (1.0,), (0.6,)), largest_all_in=6)
_TWO = Sizes(((0.4, 1.0), (0.8,)), largest_all_in=3)
_THREE = Sizes(((0.33, 0.75, 1.5), (0.8,), (0.6,)), largest_all_in=4)
_ONE_STREET, _ALL_STREETS = Sizes(((0.75,),), 2), Sizes(((1.25,), (1.0,)), 2)
QUICK: Effort = (
    StreetEffort(_OPENING, Outlook(_ALL_STREETS, levels=10, shuffles=16), 60),
    StreetEffort(_TWO, Outlook(_ALL_STREETS, levels=12, shuffles=2), 40),
    StreetEffort(_TWO, Outlook(_ONE_STREET, levels=12), 40),
    StreetEffort(_TWO, Outlook(_ONE_STREET), 80),
)
THOROUGH: Effort = (
    StreetEffort(_OPENING, Outlook(_ALL_STREETS, levels=10, shuffles=24), 80),
    StreetEffort(_THREE, Outlook(_ALL_STREETS, levels=16, shuffles=4), 70),
    StreetEffort(_THREE, Outlook(_ONE_STREET, levels=24), 100),
    StreetEffort(_THREE, Outlook(_ONE_STREET), 300),
)


class Situation(NamedTuple):
    """All that both players know."""

    stakes: Stakes
    depth: int
    """The shorter stack, before the hand."""
    board: tuple[int, ...]
    choices: tuple[tuple[int, ...], ...]
    """By street, up to the present one."""

    @classmethod
    def of(cls, view: View) -> Situation:
        earlier = (view.pot - sum(view.bets)) // 2
        depth = earlier + min(stack + bet for stack, bet in zip(view.stacks, view.bets))
        behind, choices = depth - view.stakes.ante, []
        for street in list(Street)[: view.street + 1]:
            blind = view.stakes.big_blind * (street is Street.PREFLOP)
            taken = _choices([move for move in view.moves if move.street is street], blind, behind)
            choices.append(taken)
            behind -= max(taken, default=0)
        return cls(view.stakes, depth, tuple(view.board), tuple(choices))

    def taking(self, taken: Sequence[int]) -> Situation:
        """With these choices on the present street, in place of its own."""
        return self._replace(choices=(*self.choices[:-1], tuple(taken)))


class Solution(NamedTuple):
    round: Round
    ranges: Array
    """At its root."""
    chances: Array
    worths: Array


class Position(NamedTuple):
    solution: Solution
    place: int
    """The number of its node."""
    ranges: Array
    """By seat and hole."""

    @property
    def node(self) -> Node:
        return self.solution.round.nodes[self.place]

    def before(self) -> Position:
        """One choice earlier in the same solution, but with these ranges."""
        return self._replace(place=self.node.parent)

    @property
    def chances(self) -> Array:
        """By choice and hole."""
        return self.solution.chances[list(self.node.children.values())]

    @property
    def worths(self) -> Array:
        """By choice and hole: the big blinds won from the whole hand."""
        return self.solution.worths[list(self.node.children.values())]


class Search:
    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        # Load the compiled loops now, so that no decision waits for them.
        trifle = Round(Start(Stakes(), Street.PREFLOP, stake=0, behind=2), _TWO)
        Subgame((), _ANY_HOLES, trifle, Outlook(_TWO, levels=2)).advice()
        # Hands begin in few ways, and those are dear to solve.
        self._openings, self._recent = (lru_cache(size)(self._solve) for size in (128, 32))

    def at(self, situation: Situation) -> Position:
        """Where the choices of the present street lead."""
        taken, start = situation.choices[-1], _start(situation)
        unusual = _last_unusual(start, self._effort[start.street].sizes, taken)
        solve = self._recent if situation.board else self._openings
        solution = solve(situation.taking(taken[:unusual]))
        index, ranges = 0, solution.ranges.copy()
        for choice in taken:
            node = solution.round.nodes[index]
            index = node.children[choice]
            ranges[node.to_act] *= solution.chances[index] + np.float32(SURPRISE)
        return Position(solution, index, ranges)

    def _solve(self, situation: Situation) -> Solution:
        """Its last choice, if it has one, is of an unusual size."""
        taken, start = situation.choices[-1], _start(situation)
        sizes, outlook, iterations = self._effort[start.street]
        first, ranges = Round(start, sizes, taken), self._ranges(situation)
        subgame = Subgame(situation.board, ranges, first, outlook)
        for step in range(len(taken) - 2, -1, -2):
            then = self.at(situation.taking(taken[: step + 1])).before()
            subgame.freeze(first.path[step], then.chances)
        subgame.iterate(iterations)
        chances, worths = subgame.advice()
        chances[chances < _NOISE] = 0
        for node in first.nodes:
            children = list(node.children.values())
            chances[children] /= np.maximum(chances[children].sum(axis=0), 1e-9)
        return Solution(first, ranges, chances, worths)

    def _ranges(self, situation: Situation) -> Array:
        if not situation.board:
            return _ANY_HOLES
        *earlier, _ = situation.choices
        board = situation.board[: BOARD_SIZES[len(earlier) - 1]]
        ranges = self.at(situation._replace(board=board, choices=tuple(earlier))).ranges
        return np.asarray(ranges * unseen(as_array(situation.board)))


def choice_of(action: Action, high: int, behind: int) -> int:
    """`high` is the bet that stands."""
    if action.verb is Verb.FOLD:
        return FOLD
    return min(action.amount if action.aggressive else high, behind)


def action_of(choice: int, node: Node, view: View) -> Action:
    if choice > max(node.paid):
        return view.options.raise_to(choice)
    return view.options.check_or_fold() if choice == FOLD else view.options.check_or_call()


def _choices(moves: Sequence[Move], high: int, behind: int) -> tuple[int, ...]:
    taken = []
    for move in moves:
        taken.append(high := choice_of(move.action, high, behind))
    return tuple(taken)


def _start(situation: Situation) -> Start:
    *earlier, _ = situation.choices
    stake = situation.stakes.ante + sum(max(taken) for taken in earlier)
    return Start(situation.stakes, Street(len(earlier)), stake, situation.depth - stake)


@lru_cache(maxsize=4096)
def _last_unusual(start: Start, sizes: Sizes, taken: tuple[int, ...]) -> int:
    """How many of the choices it takes to include each one that the tree would lack."""
    if not taken:
        return 0
    before = Round(start, sizes, taken[:-1])
    is_usual = taken[-1] in before.nodes[before.path[-1]].children
    return _last_unusual(start, sizes, taken[:-1]) if is_usual else len(taken)
