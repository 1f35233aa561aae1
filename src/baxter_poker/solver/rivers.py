"""The rest of a hand from the turn, exactly: a round for every river and every hole."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.solver.betting import REACH_ROW, Round
from baxter_poker.solver.holes import HOLE_NUMBER, HOLES, as_array, strengths_on
from baxter_poker.solver.kernels import Array, aligned_zeros, bare_kernel
from baxter_poker.solver.passes import REACH, VALUE, Turn, back_up, spread
from baxter_poker.solver.payoffs import settle

_RIVERS_LEFT = np.float32(52 - 4 - 2 - 2)


class Ranking(NamedTuple):
    """Some holes on a full board, from weakest to strongest, without those that it blocks."""

    order: Array
    """Their places among the holes that were given."""
    cards: Array
    ties: Array

    @classmethod
    def of(cls, holes: Array, board: Sequence[int]) -> Ranking:
        strengths = strengths_on(as_array(board))[holes]
        order = np.argsort(strengths, kind="stable")[np.count_nonzero(strengths == 0) :]
        ties = np.flatnonzero(np.diff(strengths[order], append=0)) + 1
        return cls(order.astype("u4"), HOLES[holes[order]].astype("u1"), ties.astype("u4"))


class Sequel(NamedTuple):
    """The rounds that follow a first one, end to end."""

    closes: Array
    """The node of the first round that each follows."""
    rows: Array
    """By such a node and seat: where the first round keeps the other seat's range."""
    starts: Array
    links: Array
    prizes: Array

    @classmethod
    def of(cls, first: Round, later: Sequence[Round]) -> Sequel:
        starts = np.cumsum([0, *(len(each.nodes) for each in later)])
        links, prizes = [each.links for each in later], [each.prizes for each in later]
        rows = first.links[first.closes, REACH_ROW:].copy()
        return cls(np.array(first.closes), rows, starts, *map(np.concatenate, (links, prizes)))

    def work(self, hands: int) -> Array:
        return aligned_zeros(3, np.diff(self.starts).max(), hands)


class Rivers:
    """Rivers that differ only by suits which nothing tells apart share one solution."""

    def __init__(self, board: Sequence[int], holes: Array, ranges: Array, sequel: Sequel) -> None:
        self._sequel, self._work = sequel, sequel.work(len(holes))
        self._on_card = np.zeros(52, np.float32)
        place = np.zeros(len(HOLES), np.uint32)
        place[holes] = range(len(holes))
        swaps = _swaps(board, ranges)
        left = set(range(52)) - set(board)
        self._rivers = []
        while left:
            river = min(left)
            ranking = Ranking.of(holes, (*board, river))
            twins = {swap[river]: swap for swap in swaps}
            left -= set(twins)
            orders = [place[HOLE_NUMBER[tuple(swap[ranking.cards].T)]] for swap in twins.values()]
            memory = np.zeros((len(sequel.links) * 2 * len(ranking.order)), np.float32)
            self._rivers.append((ranking, np.array(orders), memory))

    def play(self, turn: Turn, first: Array) -> None:
        """Fill in the values at the closes of the `first` round's work."""
        first[VALUE, self._sequel.closes] = 0
        for ranking, orders, memory in self._rivers:
            _play(self._sequel, turn, ranking, orders, memory, self._on_card, self._work, first)


def _swaps(board: Sequence[int], ranges: Array) -> list[Array]:
    """What each card becomes, under no change and each swap of suits that changes nothing else."""
    cards, swaps = np.arange(52), []
    for one, other in [(0, 0), *combinations(range(4), 2)]:
        swap = cards + (other - one) * ((cards & 3 == one).astype(int) - (cards & 3 == other))
        same_ranges = np.allclose(ranges, ranges[:, HOLE_NUMBER[tuple(swap[HOLES].T)]], 1e-4, 0)
        if set(swap[list(board)]) == set(board) and same_ranges:
            swaps.append(swap)
    return swaps


@bare_kernel
def _play(
    sequel: Sequel,
    turn: Turn,
    ranking: Ranking,
    orders: Array,
    stored: Array,
    on_card: Array,
    work: Array,
    first: Array,
) -> None:
    hands = len(ranking.order)
    for index in range(len(sequel.closes)):
        start, end = sequel.starts[index], sequel.starts[index + 1]
        links, prizes = sequel.links[start:end], sequel.prizes[start:end]
        memory = stored[2 * hands * start : 2 * hands * end].reshape(2, end - start, hands)
        reach = first[REACH, sequel.rows[index, turn.seat]]
        value = first[VALUE, sequel.closes[index]]
        for hand in range(hands):
            work[REACH, 0, hand] = reach[ranking.order[hand]]
        spread(links, turn, memory, work, hands)
        settle(links, prizes, turn.seat, ranking.cards, ranking.ties, on_card, work)
        back_up(links, turn, memory, work, hands)
        for twin in range(len(orders)):
            for hand in range(hands):
                value[orders[twin, hand]] += work[VALUE, 0, hand] / _RIVERS_LEFT
