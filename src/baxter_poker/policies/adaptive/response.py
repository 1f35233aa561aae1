"""The best response to a model of the opponent, for a whole hand at once.

It is exact in a simpler game, where each player's hand flows from cluster to cluster on its own.
Arrays go by line and cluster, so one pass over a round's nodes serves all the lines of a street.
"""

from __future__ import annotations

from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from baxter_poker.policies.adaptive.model import bands_of, cluster_shares, situation
from baxter_poker.policies.cfr.strategy import Strategy
from baxter_poker.policies.cfr.tree import CLOSED, FOLDED, HOLDEM, Cursor
from baxter_poker.solver.kernels import Array

_LEAST_REACH = np.float32(1e-15)
"""Smaller ones would underflow, which is slow as well as wrong."""


class _Street(NamedTuple):
    reach: dict[int, Array]
    """By node: the chance that the opponent holds each cluster and plays to here."""
    value: dict[int, Array]
    """By node: chips won with each cluster, times the opponent's total reach."""


class Response:
    def __init__(self, strategy: Strategy, chances: Array, seat: int) -> None:
        self._abstraction = strategy.abstraction
        self._bands = bands_of(strategy)
        self._chances = chances
        self._seat = seat
        self._streets: list[_Street] = []
        self._solve(0, cluster_shares(strategy)[0][None])

    def worths(self, spot: Cursor, cluster: int) -> dict[int, float]:
        """What each choice wins on average from here on, in small blinds. A fold wins 0."""
        street, line, index = spot
        node, (reach, value) = HOLDEM.node(spot), self._streets[street]
        sunk = HOLDEM.stakes[street][line] + node.paid[self._seat]
        mass = float(reach[index][line].sum())
        return {c: float(value[n][line, cluster]) / mass + sunk for c, n in node.children.items()}

    def _solve(self, street: int, start: Array) -> Array:
        betting = HOLDEM.rounds[street]
        reach = self._reaches(street, start)
        value: dict[int, Array] = {}
        self._streets.append(_Street(reach, value))
        closing = np.stack([reach[close] for close in betting.closes], axis=1)
        later = self._after_round(street, closing)
        stakes = np.array(HOLDEM.stakes[street], np.float32)[:, None]
        for index, node in reversed(list(enumerate(betting.nodes))):
            below = [value[child] for child in node.children.values()]
            if node.to_act == CLOSED:
                value[index] = later[:, betting.closes.index(index)]
            elif node.to_act == FOLDED:
                sign = 1 if node.paid[self._seat] > min(node.paid) else -1
                won = sign * (stakes + min(node.paid)) * reach[index].sum(axis=1, keepdims=True)
                value[index] = np.broadcast_to(won, start.shape)
            else:
                value[index] = reduce(np.maximum if node.to_act == self._seat else np.add, below)
        return value[0]

    def _reaches(self, street: int, start: Array) -> dict[int, Array]:
        chances, reach = self._chances[street][..., self._bands[street]], {0: start}
        for index, node in HOLDEM.rounds[street].decisions:
            for choice, child in node.children.items():
                reach[child] = reach[index]
                if node.to_act != self._seat:
                    reach[child] = reach[index] * chances[_situations(street, index), choice]
        return reach

    def _after_round(self, street: int, closing: Array) -> Array:
        """Values from the opponent's reach, both by line, way of closing and cluster."""
        if street + 1 < len(HOLDEM.rounds):
            rows = np.maximum(closing.reshape(-1, closing.shape[2]), _LEAST_REACH)
            flow = self._abstraction.flows[street]
            return np.reshape(self._solve(street + 1, rows @ flow) @ flow.T, closing.shape)
        beaten = closing.cumsum(axis=2)  # the river's clusters run from weakest to strongest
        lead = 2 * beaten - closing - beaten[..., -1:]
        betting = HOLDEM.rounds[street]
        added = [betting.nodes[close].paid[0] for close in betting.closes]
        prizes = np.add.outer(HOLDEM.stakes[street], added).astype(np.float32)
        return np.multiply(lead, prizes[..., None])


@lru_cache(maxsize=None)
def _situations(street: int, node: int) -> Array:
    """By line."""
    lines = range(len(HOLDEM.stakes[street]))
    return np.array([situation(Cursor(street, line, node)) for line in lines])
