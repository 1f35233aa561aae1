"""The rest of a hand, roughly: the board is dealt out, and there is one more round of betting.

From the turn that is the real game. Earlier it is the depth limit. On each board the holes are
pooled by strength, finest at the top where the raising is, and only a hole's weight is corrected
for the cards that it blocks.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.holdem.lookup import DISTINCT_HANDS
from baxter_poker.solver.betting import CLOSED, REACH_ROW, TO_ACT
from baxter_poker.solver.holes import HOLES, strengths_on
from baxter_poker.solver.kernels import LANES, Array, add_row, bare_kernel, kernel
from baxter_poker.solver.passes import REACH, VALUE, Turn, back_up, spread
from baxter_poker.solver.payoffs import unblocked
from baxter_poker.solver.rivers import Sequel


class _Pools(NamedTuple):
    """They are numbered by strength, then by board. The last takes holes that a board blocks."""

    of_holes: Array
    """By hole and board."""
    of_boards: Array
    """The same, by board and hole."""
    per_board: Array
    """By hole: one over the number of boards that it can meet."""
    cards: Array
    on_card: Array
    by_hole: Array
    by_pool: Array
    by_board: Array


class Runouts:
    def __init__(self, boards: Array, levels: int, holes: Array, ranges: Array, sequel: Sequel):
        likely = (ranges / ranges.sum(axis=1, keepdims=True)).mean(axis=0)
        weights = (0.9 * likely[holes] + 0.1 / len(holes)).astype(np.float32)
        pools, count = _pool(boards, holes, weights, levels), levels * len(boards)
        met = np.maximum((pools < count).sum(axis=0), 1)
        shapes = 52, (len(holes), LANES), (count + 1, LANES), (2, len(boards))
        working = (np.zeros(shape, np.float32) for shape in shapes)
        cards = HOLES[holes].astype(np.uint8)
        self._pools = _Pools(pools.T.copy(), pools, (1 / met).astype(np.float32), cards, *working)
        self._sequel, self._work = sequel, sequel.work(count)
        self._memory = np.zeros(len(sequel.links) * 2 * count, np.float32)

    def play(self, turn: Turn, first: Array) -> None:
        """Fill in the values at the closes of the `first` round's work, one in each lane."""
        for batch in range(0, len(self._sequel.closes), LANES):
            _play(self._sequel, batch, turn, self._pools, self._memory, self._work, first)


@kernel
def _pool(boards: Array, holes: Array, weights: Array, levels: int) -> Array:
    pools = np.empty((len(boards), len(holes)), np.uint16)
    shares = np.empty(DISTINCT_HANDS + 1, np.float32)
    for board in range(len(boards)):
        strengths, above, whole = strengths_on(boards[board]), 0.0, 1e-9
        for strength in range(len(shares)):
            shares[strength] = 0
        for hole in range(len(holes)):
            shares[strengths[holes[hole]]] += weights[hole]
            whole += weights[hole] * (strengths[holes[hole]] > 0)
        for strength in range(DISTINCT_HANDS, 0, -1):
            share = shares[strength]
            if share:
                from_the_top = int(levels * ((above + share / 2) / whole) ** 0.6)
                shares[strength] = levels - 1 - min(from_the_top, levels - 1)
                above += share
        for hole in range(len(holes)):
            strength = strengths[holes[hole]]
            level = int(shares[strength])
            pools[board, hole] = level * len(boards) + board if strength else levels * len(boards)
    return pools


@bare_kernel
def _play(
    sequel: Sequel, batch: int, turn: Turn, pools: _Pools, stored: Array, work: Array, first: Array
) -> None:
    by_hole, by_pool, (boards, holes) = pools.by_hole, pools.by_pool, pools.of_boards.shape
    lanes, count = min(LANES, len(sequel.closes) - batch), len(by_pool) - 1
    for lane in range(lanes):
        reach = first[REACH, sequel.rows[batch + lane, turn.seat]]
        for hole in range(holes):
            by_hole[hole, lane] = reach[hole]
    _clear(by_pool)
    for hole in range(holes):
        for board in range(boards):
            add_row(by_pool, pools.of_holes[hole, board], by_hole, hole)
    for lane in range(lanes):
        start, end = sequel.starts[batch + lane], sequel.starts[batch + lane + 1]
        memory = stored[2 * count * start : 2 * count * end].reshape(2, end - start, count)
        links, weight = sequel.links[start:end], np.float32(1e-30)
        for pool in range(count):
            work[REACH, 0, pool] = by_pool[pool, lane]
            weight += by_pool[pool, lane]
        spread(links, turn, memory, work, count)
        _settle(links, sequel.prizes[start:end], turn.seat, pools.by_board, work)
        back_up(links, turn, memory, work, count)
        for pool in range(count):
            by_pool[pool, lane] = work[VALUE, 0, pool] * (np.float32(boards) / weight)
        by_pool[count, lane] = 0
    _clear(by_hole)
    for board in range(boards):
        for hole in range(holes):
            add_row(by_hole, hole, by_pool, pools.of_boards[board, hole])
    for lane in range(lanes):
        reach = first[REACH, sequel.rows[batch + lane, turn.seat]]
        value = first[VALUE, sequel.closes[batch + lane]]
        unblocked(reach, pools.cards, np.float32(1), pools.on_card, value)
        for hole in range(holes):
            value[hole] *= by_hole[hole, lane] * pools.per_board[hole]


@bare_kernel
def _clear(rows: Array) -> None:
    flat = rows.reshape(rows.size)
    for index in range(len(flat)):
        flat[index] = 0


@bare_kernel
def _settle(links: Array, prizes: Array, seat: int, by_board: Array, work: Array) -> None:
    whole, below, boards = by_board[0], by_board[1], by_board.shape[1]
    for node in range(len(links)):
        if links[node, TO_ACT] >= 0:
            continue
        reaches, prize = work[REACH, links[node, REACH_ROW + seat]], prizes[node, seat]
        _clear(by_board)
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
