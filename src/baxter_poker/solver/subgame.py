"""A round of betting solved for every hole, with the rest of the hand behind it."""

from __future__ import annotations

from typing import Iterator, NamedTuple, Sequence

import numpy as np

from baxter_poker.holdem.betting import Street
from baxter_poker.solver.betting import FROZEN, REACH_ROW, Round, Sizes, shared_round
from baxter_poker.solver.holes import HOLE_COUNT, HOLES, STARTING_HAND, as_array, runouts, unseen
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.passes import (
    CHANCE,
    FOLLOW,
    LEARN,
    REACH,
    REGRETS,
    RESPOND,
    VALUE,
    Turn,
    back_up,
    spread,
)
from baxter_poker.solver.payoffs import settle, unblocked
from baxter_poker.solver.rivers import Ranking, Rivers, Sequel
from baxter_poker.solver.runouts import Runouts

_PULL_RATE, _MOST_PULL = 0.05, 2
"""For each big blind by which a hole beats its promise; and in all, as weights in a range."""
_HEAD_START, _WARMTH = 6, 5
"""Play that is set free counts for so many iterations, and so many big blinds of regret."""


class Outlook(NamedTuple):
    """How the hand is played on after the round."""

    sizes: Sizes
    levels: int = 0
    """Of strength, into which holes are pooled on each board. From the turn, 0 pools none."""
    shuffles: int = 1
    """Of the deck, for the sample of boards: each gives 10 before the flop, and 24 on it."""


class _Promise(NamedTuple):
    """What each hole of a seat may win at most, times the weight of the holes that it meets."""

    seat: int
    values: Array
    meetings: Array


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
            later = [shared_round(first.next_start(at), outlook.sizes) for at in first.closes]
            if outlook.levels:
                boards = runouts((), board, outlook.shuffles, seed=0)
                self._rest = Runouts(boards, outlook.levels, holes, ranges, Sequel.of(first, later))
            else:
                self._rest = Rivers(board, holes, ranges, Sequel.of(first, later))
        self._holes, self._ranges, self._cards = holes, ranges[:, holes], HOLES[holes].astype("u1")
        self._links, self._on_card = first.links.copy(), np.zeros(52, np.float32)
        self._memory = np.zeros((2, len(first.nodes), len(holes)), np.float32)
        self._work = np.zeros((3, len(first.nodes), len(holes)), np.float32)
        self._iterations, self._pull = 0, np.zeros_like(self._ranges)
        self._promise: _Promise | None = None

    def freeze(self, node: int, chances: Array) -> None:
        """Keep to these, by choice and hole, at a node where play has been settled already."""
        children = list(self.round.nodes[node].children.values())
        self._memory[:, children] = chances[:, self._holes]
        self._links[node, FROZEN] = True

    def follow(self, chances: Array) -> None:
        """Freeze all the play in this round, to chances by node and hole."""
        self._memory[:], self._links[:, FROZEN] = chances[:, self._holes], True

    def safeguard(self, seat: int) -> None:
        """Set frozen play free, but let no hole of the other seat's gain from this one's change.

        This is safe re-solving (Burch, Johanson and Bowling, 2014) by Lagrange's multipliers: a
        hole that would gain is given more weight in its range, for as long as it does.
        """
        rival = 1 - seat
        self._pass(Turn(rival, RESPOND))
        self._promise = _Promise(rival, self._work[VALUE, 0].copy(), self._meetings(rival, 0))
        for each in range(2):
            self._pass(Turn(each, FOLLOW))
            for children, meetings in self._choices(each):
                self._memory[REGRETS, children] *= _WARMTH * meetings
        self._links[:, FROZEN], self._iterations = False, max(self._iterations, _HEAD_START)

    def iterate(self, iterations: int) -> None:
        for _ in range(iterations):
            self._iterations += 1
            for seat in range(2):
                self._pass(Turn(seat, LEARN, self._iterations))
                if self._promise and seat == self._promise.seat:
                    excess = (self._work[VALUE, 0] - self._promise.values) / self._promise.meetings
                    self._pull[seat] = (self._pull[seat] + _PULL_RATE * excess).clip(0, _MOST_PULL)

    def value(self, seat: int, mode: int = FOLLOW) -> float:
        """The big blinds that a seat wins from the whole hand, on average."""
        self._pass(Turn(seat, mode))
        mine = self._ranges[seat]
        return float(mine @ self._work[VALUE, 0] / (mine @ self._meetings(seat, 0)))

    def best_worths(self, seat: int) -> Array:
        """By hole: the big blinds that a best response wins."""
        self._pass(Turn(seat, RESPOND))
        return self._by_hole(self._work[VALUE, 0] / self._meetings(seat, 0))

    def exploitability(self) -> float:
        """In big blinds: what a best response gains, as the mean of the two seats."""
        return (self.value(0, RESPOND) + self.value(1, RESPOND)) / 2

    def advice(self) -> tuple[Array, Array]:
        """By node and hole: the chance of the choice that leads there, and what it wins."""
        chances, worths = np.zeros_like(self._memory)
        for seat in range(2):
            self._pass(Turn(seat, FOLLOW))
            for children, meetings in self._choices(seat):
                chances[children] = self._work[CHANCE, children]
                worths[children] = self._work[VALUE, children] / meetings
        return self._by_hole(chances), self._by_hole(worths)

    def planned(self, close: int, river: int) -> Array:
        """From a pooled turn: weights, by node and hole, for the play on a river."""
        assert isinstance(self._rest, Runouts)
        return self._by_hole(self._rest.planned(close, river))

    def _choices(self, seat: int) -> Iterator[tuple[slice, Array]]:
        """After a pass: the children of each of a seat's nodes, and the meetings there."""
        for index, (to_act, first, count, *_) in enumerate(self._links.tolist()):
            if to_act == seat:
                yield slice(first, first + count), self._meetings(seat, index)

    def _by_hole(self, figures: Array) -> Array:
        whole = np.zeros((*figures.shape[:-1], HOLE_COUNT), np.float32)
        whole[..., self._holes] = figures
        return whole

    def _meetings(self, seat: int, node: int) -> Array:
        reach = self._work[REACH, self._links[node, REACH_ROW + seat]]
        weights: Array = np.empty_like(reach)
        unblocked(reach, self._cards, np.float32(1), self._on_card, weights)
        return np.maximum(weights, np.float32(1e-30), out=weights)

    def _pass(self, turn: Turn) -> None:
        links, work, hands = self._links, self._work, len(self._holes)
        work[REACH, 0] = self._ranges[1 - turn.seat]
        if self._promise and turn.mode == LEARN:
            work[REACH, 0] += self._pull[1 - turn.seat]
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
