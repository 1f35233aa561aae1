"""A round of betting solved for every hole, with the rest of the hand behind it."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.holdem.betting import Street
from baxter_poker.solver.betting import FROZEN, REACH_ROW, Round, Sizes
from baxter_poker.solver.holes import HOLE_COUNT, HOLES, STARTING_HAND, as_array, runouts, unseen
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.passes import (
    CHANCE,
    FOLLOW,
    LEARN,
    REACH,
    RESPOND,
    VALUE,
    Turn,
    back_up,
    spread,
)
from baxter_poker.solver.payoffs import settle, unblocked
from baxter_poker.solver.rivers import Ranking, Rivers, Sequel
from baxter_poker.solver.runouts import Runouts


class Outlook(NamedTuple):
    """How the hand is played on after the round."""

    sizes: Sizes
    levels: int = 0
    """Of strength, into which holes are pooled on each board. From the turn, 0 pools none."""
    shuffles: int = 1
    """Of the deck, for the sample of boards: each gives 10 before the flop, and 24 on it."""


class Subgame:
    def __init__(self, board: Sequence[int], ranges: Array, first: Round, outlook: Outlook) -> None:
        """`ranges` go by seat and hole."""
        self.round, street = first, first.start.street
        ranges = ranges * unseen(as_array(board))
        ranges = (ranges / ranges.max(axis=1, keepdims=True)).astype(np.float32)
        holes, self._ties = np.flatnonzero(ranges.any(axis=0)), np.zeros(0, np.uint32)
        self._rest: Rivers | Runouts | None = None
        if street is Street.RIVER:
            ranking = Ranking.of(holes, board)
            holes, self._ties = holes[ranking.order], ranking.ties
        else:
            holes = holes[np.argsort(STARTING_HAND[holes], kind="stable")]
            later = [_later(first.next_start(close), outlook.sizes) for close in first.closes]
            if outlook.levels:
                boards = runouts((), board, outlook.shuffles, seed=0)
                self._rest = Runouts(boards, outlook.levels, holes, ranges, Sequel.of(first, later))
            else:
                self._rest = Rivers(board, holes, ranges, Sequel.of(first, later))
        self._holes, self._ranges, self._cards = holes, ranges[:, holes], HOLES[holes].astype("u1")
        self._links, self._on_card = first.links.copy(), np.zeros(52, np.float32)
        self._memory = np.zeros((2, len(first.nodes), len(holes)), np.float32)
        self._work = np.zeros((3, len(first.nodes), len(holes)), np.float32)
        self._iterations = 0

    def freeze(self, node: int, chances: Array) -> None:
        """Keep to these, by choice and hole, at a node where play has been settled already."""
        children = list(self.round.nodes[node].children.values())
        self._memory[:, children] = chances[:, self._holes]
        self._links[node, FROZEN] = True

    def iterate(self, iterations: int) -> None:
        for _ in range(iterations):
            self._iterations += 1
            for seat in range(2):
                self._pass(Turn(seat, LEARN, self._iterations))

    def value(self, seat: int, mode: int = FOLLOW) -> float:
        """The big blinds that a seat wins from the whole hand, on average."""
        self._pass(Turn(seat, mode))
        mine = self._ranges[seat]
        return float(mine @ self._work[VALUE, 0] / (mine @ self._meetings(seat, 0)))

    def exploitability(self) -> float:
        """In big blinds: what a best response gains, as the mean of the two seats."""
        return (self.value(0, RESPOND) + self.value(1, RESPOND)) / 2

    def advice(self) -> tuple[Array, Array]:
        """By node and hole: the chance of the choice that leads there, and what it wins."""
        chances, worths = np.zeros((2, len(self._links), HOLE_COUNT), np.float32)
        for seat in range(2):
            self._pass(Turn(seat, FOLLOW))
            for index, node in enumerate(self.round.nodes):
                if node.to_act == seat:
                    children = np.array(list(node.children.values()))
                    cells, meetings = np.ix_(children, self._holes), self._meetings(seat, index)
                    chances[cells] = self._work[CHANCE, children]
                    worths[cells] = self._work[VALUE, children] / np.maximum(meetings, 1e-30)
        return chances, worths

    def _meetings(self, seat: int, node: int) -> Array:
        reach = self._work[REACH, self._links[node, REACH_ROW + seat]]
        weights: Array = np.empty_like(reach)
        unblocked(reach, self._cards, np.float32(1), self._on_card, weights)
        return weights

    def _pass(self, turn: Turn) -> None:
        links, work, hands = self._links, self._work, len(self._holes)
        work[REACH, 0] = self._ranges[1 - turn.seat]
        spread(links, turn, self._memory, work, hands)
        settle(links, self.round.prizes, turn.seat, self._cards, self._ties, self._on_card, work)
        if self._rest:
            self._rest.play(turn, work)
        if self.round.start.street is Street.PREFLOP:
            self._even_out_the_suits()
        back_up(links, turn, self._memory, work, hands)

    def _even_out_the_suits(self) -> None:
        """This is as if each sampled board were dealt in all 24 orders of the suits."""
        counts = np.bincount(STARTING_HAND[self._holes])
        counts = counts[counts > 0]
        values = self._work[VALUE, self.round.closes]
        means = np.add.reduceat(values, counts.cumsum() - counts, axis=1) / counts
        self._work[VALUE, self.round.closes] = np.repeat(means, counts, axis=1)


_later = lru_cache(maxsize=1024)(Round)
