"""Holes pooled by strength on each of some boards, and sums carried between holes and pools.

Pools are numbered by strength, then by board. One more takes the holes that a board blocks.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.holdem.lookup import DISTINCT_HANDS
from baxter_poker.solver.holes import STARTING_HAND, strengths_on
from baxter_poker.solver.kernels import (
    LANES,
    Array,
    add_row,
    aligned_zeros,
    bare_kernel,
    kernel,
    subtract_row,
)


class Pools(NamedTuple):
    """Holes of a *kind* share their pools, as most do that differ only by suit. So sums go by way
    of the kinds, which are far fewer, and are then corrected for the boards that a hole blocks."""

    kinds: Array
    """By hole."""
    of_kinds: Array
    """By kind and board: the pool."""
    strays: Array
    """Pairs of a hole and a pool of its kind's, on a board that it blocks."""
    per_board: Array
    """By hole: one over the number of boards that it can meet."""
    by_hole: Array
    by_kind: Array
    by_pool: Array

    @classmethod
    def of(cls, of_boards: Array, holes: Array, count: int) -> Pools:
        """`holes` are in the order of their starting hands."""
        of_holes = of_boards.T.copy()
        kinds, of_kinds = _sort_into_kinds(of_holes, STARTING_HAND[holes], count)
        shared = of_kinds[kinds]
        stray = shared != of_holes
        strays = np.column_stack([np.nonzero(stray)[0], shared[stray]])
        met = np.maximum((of_holes < count).sum(axis=1), 1)
        sums = (aligned_zeros(rows, LANES) for rows in (len(holes), len(of_kinds), count + 1))
        return cls(kinds, of_kinds, strays, (1 / met).astype(np.float32), *sums)


@kernel
def pool_holes(boards: Array, holes: Array, weights: Array, levels: int) -> Array:
    """By board and hole. The pools are finest at the top, where the raising is."""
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


@kernel
def _sort_into_kinds(of_holes: Array, starting_hands: Array, blocked: int) -> tuple[Array, Array]:
    kinds, of_kinds = np.empty(len(of_holes), np.uint16), np.empty_like(of_holes)
    first = count = 0
    for hole in range(len(of_holes)):
        if starting_hands[hole] != starting_hands[hole - 1]:
            first = count
        kind = first
        while kind < count and _differ(of_kinds[kind], of_holes[hole], blocked):
            kind += 1
        for board in range(of_holes.shape[1]):
            if kind == count or of_kinds[kind, board] == blocked:
                of_kinds[kind, board] = of_holes[hole, board]
        kinds[hole], count = kind, max(count, kind + 1)
    return kinds, of_kinds[:count]


@bare_kernel
def _differ(one: Array, other: Array, blocked: int) -> bool:
    differences = 0
    for board in range(len(one)):
        differences += (one[board] != other[board]) & (max(one[board], other[board]) != blocked)
    return differences > 0


@bare_kernel
def into_pools(pools: Pools) -> None:
    """Sum `by_hole` into `by_pool`."""
    kinds, of_kinds, strays, _, by_hole, by_kind, by_pool = pools
    clear(by_kind)
    clear(by_pool)
    for hole in range(len(kinds)):
        add_row(by_kind, kinds[hole], by_hole, hole)
    for kind in range(len(of_kinds)):
        for board in range(of_kinds.shape[1]):
            add_row(by_pool, of_kinds[kind, board], by_kind, kind)
    for stray in range(len(strays)):
        subtract_row(by_pool, strays[stray, 1], by_hole, strays[stray, 0])


@bare_kernel
def out_of_pools(pools: Pools) -> None:
    """Give each of `by_hole` the sum of its pools' rows of `by_pool`."""
    kinds, of_kinds, strays, _, by_hole, by_kind, by_pool = pools
    clear(by_kind)
    clear(by_hole)
    for board in range(of_kinds.shape[1]):
        for kind in range(len(of_kinds)):
            add_row(by_kind, kind, by_pool, of_kinds[kind, board])
    for hole in range(len(kinds)):
        add_row(by_hole, hole, by_kind, kinds[hole])
    for stray in range(len(strays)):
        subtract_row(by_hole, strays[stray, 0], by_pool, strays[stray, 1])


@bare_kernel
def clear(rows: Array) -> None:
    flat = rows.reshape(rows.size)
    for index in range(len(flat)):
        flat[index] = 0
