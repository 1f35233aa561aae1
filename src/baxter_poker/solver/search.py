"""Following a hand: each round is solved as it comes, for the ranges that the last one left.

A bet of a size that the tree lacks is added to it, and the round is solved again, with the other
seat's earlier choices frozen (Brown and Sandholm, 2019). So no size is ever mistaken for another.
Only what both players see goes in, so an attacker or a coach can ask for the same solution.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Callable, NamedTuple

import numpy as np

from baxter_poker.holdem.betting import Stakes, Street
from baxter_poker.solver.betting import Node, Round, Sizes, Start, shared_round
from baxter_poker.solver.efforts import Effort
from baxter_poker.solver.holes import HOLE_COUNT, as_array, unseen
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.situation import Situation
from baxter_poker.solver.subgame import Subgame

SURPRISE = 0.01
"""The chance allowed for a choice that the solution would never make."""
_NOISE = 0.02
"""A choice that is rarer than this is left over from the first iterations, and is dropped."""
_ANY_HOLES: Array = np.ones((2, HOLE_COUNT), np.float32)


class Blueprint(NamedTuple):
    """A trained strategy. A round that is solved in its place is made no easier to exploit."""

    chances: Callable[[Situation], Array | None]
    """By node of the round and hole, or None if it was not trained for such a round."""
    streets: int
    """How many are played as it says, with no search."""


class Solution(NamedTuple):
    round: Round
    ranges: Array
    """At its root."""
    chances: Array
    worths: Callable[[], Array]
    subgame: Subgame | None = None
    """None where the blueprint is played."""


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
        return self.solution.worths()[list(self.node.children.values())]


class Search:
    def __init__(self, effort: Effort, blueprint: Blueprint | None = None) -> None:
        self._effort, self._blueprint = effort, blueprint
        # Load the compiled loops now, so that no decision waits for them.
        trifle = Round(Start(Stakes(), Street.PREFLOP, stake=0, behind=2), effort[0].sizes)
        Subgame((), _ANY_HOLES, trifle, effort[0].outlook._replace(shuffles=1)).advice()
        # Hands begin in few ways, and those are dear to solve.
        self._openings, self._recent = (lru_cache(size)(self._solve) for size in (128, 16))

    def at(self, situation: Situation, seat: int) -> Position:
        """Where the choices of the present street lead, in the solution that `seat` plays."""
        taken, start = situation.choices[-1], situation.start
        unusual = _last_unusual(start, self._effort[start.street].sizes, taken)
        solve = self._recent if situation.board else self._openings
        if not self._blueprint or start.street < self._blueprint.streets:
            seat = 0  # the two play the same
        solution = solve(situation.taking(taken[:unusual]), seat)
        index, ranges = 0, solution.ranges.copy()
        for choice in taken:
            node = solution.round.nodes[index]
            index = node.children[choice]
            ranges[node.to_act] *= solution.chances[index] + np.float32(SURPRISE)
        return Position(solution, index, ranges)

    def _solve(self, situation: Situation, seat: int) -> Solution:
        """Its last choice, if it has one, is of an unusual size."""
        taken, start = situation.choices[-1], situation.start
        sizes, outlook, iterations = self._effort[start.street]
        first, ranges, last = shared_round(start, sizes, taken), _ANY_HOLES, None
        if situation.board:
            last = self.at(situation.before(), seat)
            ranges = last.ranges * unseen(as_array(situation.board))
        standing = None if taken else self._standing_play(situation, first, last)
        if standing is not None and self._blueprint and start.street < self._blueprint.streets:
            appraise = partial(self._appraise, situation, first, ranges, standing)
            return Solution(first, ranges, standing, lru_cache(1)(appraise))
        subgame = Subgame(situation.board, ranges, first, outlook)
        if standing is not None:
            subgame.follow(standing)
            subgame.iterate(0 if start.street is Street.RIVER else iterations // 6)
            subgame.safeguard(seat)
            iterations -= iterations // 4  # it starts well on the way
        for step in range(len(taken) - 2, -1, -2):
            then = self.at(situation.taking(taken[: step + 1]), seat).before()
            subgame.freeze(first.path[step], then.chances)
        subgame.iterate(iterations)
        chances, worths = subgame.advice()
        chances = first.normalised(chances * (chances >= _NOISE))
        return Solution(first, ranges, chances, lambda: worths, subgame)

    def _standing_play(
        self, situation: Situation, first: Round, last: Position | None
    ) -> Array | None:
        """What would be played with no new search: the turn's plan, or else the blueprint."""
        if not self._blueprint:
            return None
        if first.start.street is Street.RIVER and last and last.solution.subgame:
            return first.normalised(last.solution.subgame.planned(last.place, situation.board[-1]))
        return self._blueprint.chances(situation)

    def _appraise(self, situation: Situation, first: Round, ranges: Array, chances: Array) -> Array:
        """The worths of a round whose play is settled, with the later ones solved."""
        _, outlook, iterations = self._effort[first.start.street]
        subgame = Subgame(situation.board, ranges, first, outlook)
        subgame.follow(chances)
        subgame.iterate(iterations // 2)
        return subgame.advice()[1]


@lru_cache(maxsize=4096)
def _last_unusual(start: Start, sizes: Sizes, taken: tuple[int, ...]) -> int:
    """How many of the choices it takes to include each one that the tree would lack."""
    if not taken:
        return 0
    unusual = _last_unusual(start, sizes, taken[:-1])
    betting, index = shared_round(start, sizes, taken[:unusual]), 0
    for choice in taken[:-1]:
        index = betting.nodes[index].children[choice]
    return unusual if taken[-1] in betting.nodes[index].children else len(taken)
