"""The rest of a hand, roughly: the board is dealt out, and there is one more round of betting.

From the turn that is the real game. Earlier it is the depth limit. On each board the holes are
pooled by strength, and only a hole's weight is corrected for the cards that it blocks.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.solver.betting import CLOSED, REACH_ROW, TO_ACT
from baxter_poker.solver.holes import HOLES
from baxter_poker.solver.kernels import LANES, Array, aligned_zeros, bare_kernel
from baxter_poker.solver.passes import REACH, TOTALS, VALUE, Turn, back_up, spread
from baxter_poker.solver.payoffs import unblocked
from baxter_poker.solver.pools import Pools, clear, into_pools, out_of_pools, pool_holes
from baxter_poker.solver.rivers import Sequel


class _Spare(NamedTuple):
    cards: Array
    on_card: Array
    by_board: Array


class Runouts:
    def __init__(self, boards: Array, levels: int, holes: Array, ranges: Array, sequel: Sequel):
        likely = (ranges / ranges.sum(axis=1, keepdims=True)).mean(axis=0)
        weights = (0.9 * likely[holes] + 0.1 / len(holes)).astype(np.float32)
        self._of_boards = pool_holes(boards, holes, weights, levels)
        count = levels * len(boards)
        self._pools = Pools.of(self._of_boards, holes, count)
        working = (np.zeros(shape, np.float32) for shape in (52, (2, len(boards))))
        self._spare = _Spare(HOLES[holes].astype(np.uint8), *working)
        self._boards, self._sequel, self._work = boards, sequel, sequel.work(count)
        self._memory = aligned_zeros(len(sequel.links) * 2 * count)

    def play(self, turn: Turn, first: Array) -> None:
        """Fill in the values at the closes of the `first` round's work, one in each lane."""
        sequel, pools, spare = self._sequel, self._pools, self._spare
        for batch in range(0, len(sequel.closes), LANES):
            _play(sequel, batch, turn, pools, spare, self._memory, self._work, first)

    def planned(self, close: int, river: int) -> Array:
        """By node and hole: weights for the play on that river, after that close of the turn."""
        index, count = self._sequel.closes.tolist().index(close), self._work.shape[2]
        start, end = self._sequel.starts[index : index + 2]
        memory = self._memory[2 * count * start : 2 * count * end].reshape(2, end - start, count)
        pools = self._of_boards[self._boards[:, -1].tolist().index(river)]
        return np.asarray(memory[TOTALS].take(pools, axis=1, mode="clip"))


@bare_kernel
def _play(
    sequel: Sequel,
    batch: int,
    turn: Turn,
    pools: Pools,
    spare: _Spare,
    stored: Array,
    work: Array,
    first: Array,
) -> None:
    by_hole, by_pool, holes = pools.by_hole, pools.by_pool, len(pools.by_hole)
    boards = spare.by_board.shape[1]
    lanes, count = min(LANES, len(sequel.closes) - batch), len(by_pool) - 1
    for lane in range(lanes):
        reach = first[REACH, sequel.rows[batch + lane, turn.seat]]
        for hole in range(holes):
            by_hole[hole, lane] = reach[hole]
    into_pools(pools)
    for lane in range(lanes):
        start, end = sequel.starts[batch + lane], sequel.starts[batch + lane + 1]
        memory = stored[2 * count * start : 2 * count * end].reshape(2, end - start, count)
        links, weight = sequel.links[start:end], np.float32(1e-30)
        for pool in range(count):
            work[REACH, 0, pool] = max(by_pool[pool, lane], np.float32(0))
            weight += work[REACH, 0, pool]
        spread(links, turn, memory, work, count)
        _settle(links, sequel.prizes[start:end], turn.seat, spare.by_board, work)
        back_up(links, turn, memory, work, count)
        for pool in range(count):
            by_pool[pool, lane] = work[VALUE, 0, pool] * (np.float32(boards) / weight)
        by_pool[count, lane] = 0
    out_of_pools(pools)
    for lane in range(lanes):
        reach = first[REACH, sequel.rows[batch + lane, turn.seat]]
        value = first[VALUE, sequel.closes[batch + lane]]
        unblocked(reach, spare.cards, np.float32(1), spare.on_card, value)
        for hole in range(holes):
            value[hole] *= by_hole[hole, lane] * pools.per_board[hole]


@bare_kernel
def _settle(links: Array, prizes: Array, seat: int, by_board: Array, work: Array) -> None:
    whole, below, boards = by_board[0], by_board[1], by_board.shape[1]
    for node in range(len(links)):
        if links[node, TO_ACT] >= 0:
            continue
        reaches, prize = work[REACH, links[node, REACH_ROW + seat]], prizes[node, seat]
        clear(by_board)
        for start in range(0, work.shape[2], boards):
            reach = reaches[start:]
            for board in range(boards):
                whole[board] += reach[board]
        for start in range(0, work.shape[2], boards):
            reach, value = reaches[start:], work[VALUE, node][start:]
            if links[node, TO_ACT] == CLOSED:
                for board in range(boards):
                    before = below[board]
                    below[board] += reach[board]
                    value[board] = prize * (before + below[board] - whole[board])
            else:
                for board in range(boards):
                    value[board] = prize * whole[board]
