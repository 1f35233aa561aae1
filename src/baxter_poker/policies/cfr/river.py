"""Solving the river as it is played, for this board and these two ranges.

With no cards to come, a hand is only its strength. Holes are put in order and cut into groups,
finest at the top where the raising is, and the round is solved by CFR+ (Tammelin, 2014).
That one player's cards cannot be the other's is ignored, which saves a factor of
about a hundred in time.
"""

from __future__ import annotations

import numpy as np

from baxter_poker.holdem.betting import Street
from baxter_poker.holdem.lookup import DISTINCT_HANDS
from baxter_poker.policies.cfr.tree import CLOSED, HOLDEM
from baxter_poker.solver.holes import HOLE_COUNT, strengths_on
from baxter_poker.solver.kernels import Array, bare_kernel, kernel

GROUPS = 32
ITERATIONS = 50
_TREMBLE = np.float32(3e-4)
"""Every play is made now and then, so that each gets a considered answer."""
_TINY = np.float32(1e-12)

_ROUND = HOLDEM.rounds[Street.RIVER]
_NODES = len(_ROUND.nodes)
_TO_ACT = np.array([node.to_act for node in _ROUND.nodes])
_PARENT = np.array([max(node.parent, 0) for node in _ROUND.nodes], np.uint32)
_PAID = np.array([node.paid for node in _ROUND.nodes], np.float32)


@kernel
def solve_river(board: Array, ranges: Array, stake: int, iterations: int) -> tuple[Array, Array]:
    """Each hole's group, and the chance of the choice that leads to each node, by node and group.

    `ranges` go by seat and hole, and `stake` is what each seat has put in so far.
    """
    groups, shares = _group(strengths_on(board), ranges)
    size = _NODES, shares.shape[1]
    regrets, totals = np.zeros(size, np.float32), np.zeros(size, np.float32)
    chance, reach = np.zeros(size, np.float32), np.zeros(size, np.float32)
    value = np.zeros(size, np.float32)
    for seat in range(2):
        _in_proportion(regrets, seat, chance, value)
    for iteration in range(1, iterations + 1):
        for seat in range(2):
            _spread(chance, seat, shares[1 - seat], reach, totals, np.float32(iteration**2))
            _settle(reach, seat, np.float32(stake), value)
            _back_up(chance, seat, value, regrets)
            _in_proportion(regrets, seat, chance, value)
    for seat in range(2):
        _in_proportion(totals, seat, chance, value)
    return groups, chance


@kernel
def _group(strengths: Array, ranges: Array) -> tuple[Array, Array]:
    """Each hole's group, and each group's share of each range."""
    weights, masses = np.zeros(DISTINCT_HANDS + 1, np.float32), (ranges[0].sum(), ranges[1].sum())
    for hole in range(HOLE_COUNT):
        likely = ranges[0, hole] / masses[0] + ranges[1, hole] / masses[1]
        weights[strengths[hole]] += 0.45 * likely + 0.1 / HOLE_COUNT
    above = 0.0
    for strength in range(DISTINCT_HANDS, -1, -1):
        weight = weights[strength]
        if weight:
            weights[strength] = (
                GROUPS - 1 - min(int(GROUPS * (above + weight / 2) ** 0.6), GROUPS - 1)
            )
            above += weight
    groups, shares = np.empty(HOLE_COUNT, np.uint8), np.full((2, GROUPS), _TINY)
    for hole in range(HOLE_COUNT):
        groups[hole] = weights[strengths[hole]]
        for seat in range(2):
            shares[seat, groups[hole]] += ranges[seat, hole] / masses[seat]
    return groups, shares


@bare_kernel
def _in_proportion(weights: Array, seat: int, chance: Array, sums: Array) -> None:
    for node in range(_NODES):
        for group in range(chance.shape[1]):
            sums[node, group] = 0
    for node in range(1, _NODES):
        parent = _PARENT[node]
        if _TO_ACT[parent] == seat:
            for group in range(chance.shape[1]):
                chance[node, group] = max(weights[node, group], _TINY)
                sums[parent, group] += chance[node, group]
    for node in range(1, _NODES):
        parent = _PARENT[node]
        if _TO_ACT[parent] == seat:
            for group in range(chance.shape[1]):
                chance[node, group] /= sums[parent, group]


@bare_kernel
def _spread(
    chance: Array, seat: int, start: Array, reach: Array, totals: Array, say: np.float32
) -> None:
    """Pass the other seat's range down the round, and add its play to its average."""
    for group in range(chance.shape[1]):
        reach[0, group] = start[group]
    for node in range(1, _NODES):
        parent = _PARENT[node]
        if _TO_ACT[parent] == seat:
            for group in range(chance.shape[1]):
                reach[node, group] = reach[parent, group]
        else:
            for group in range(chance.shape[1]):
                totals[node, group] += say * reach[parent, group] * chance[node, group]
                reach[node, group] = reach[parent, group] * (chance[node, group] + _TREMBLE)


@bare_kernel
def _settle(reach: Array, seat: int, stake: np.float32, value: Array) -> None:
    for node in range(_NODES):
        mine, theirs = _PAID[node, seat], _PAID[node, 1 - seat]
        prize, mass = stake + min(mine, theirs), np.float32(0)
        if _TO_ACT[node] < 0:
            for group in range(value.shape[1]):
                mass += reach[node, group]
        if _TO_ACT[node] == CLOSED:
            lead = -mass
            for group in range(value.shape[1]):
                value[node, group] = prize * (lead + reach[node, group])
                lead += reach[node, group] + reach[node, group]
        else:
            for group in range(value.shape[1]):
                value[node, group] = mass * (prize if mine > theirs else -prize)


@bare_kernel
def _back_up(chance: Array, seat: int, value: Array, regrets: Array) -> None:
    for node in range(_NODES - 1, 0, -1):
        parent = _PARENT[node]
        if _TO_ACT[parent] == seat:
            for group in range(value.shape[1]):
                value[parent, group] += chance[node, group] * value[node, group]
        else:
            for group in range(value.shape[1]):
                value[parent, group] += value[node, group]
    for node in range(1, _NODES):
        parent = _PARENT[node]
        if _TO_ACT[parent] == seat:
            for group in range(value.shape[1]):
                regret = regrets[node, group] + value[node, group] - value[parent, group]
                regrets[node, group] = max(regret, np.float32(0))
