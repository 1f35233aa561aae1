"""A trained strategy for heads-up limit Hold'em, and its file."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Sequence

import numpy as np

from baxter_poker.files import DATA
from baxter_poker.holdem.betting import BOARD_SIZES
from baxter_poker.policies.cfr.abstraction import Abstraction, texture
from baxter_poker.policies.cfr.archive import Archive, write_archive
from baxter_poker.policies.cfr.features import Prospects
from baxter_poker.policies.cfr.tree import CALL, HOLDEM, Cursor, Round
from baxter_poker.solver.holes import HOLE_NUMBER, as_array, unseen
from baxter_poker.solver.kernels import Array, bare_kernel

SHIPPED = DATA / "cfr.npz"
PARTS = 20
"""Chances are kept in twentieths. Finer ones would mostly keep the noise of training."""
SURPRISE = 0.005
"""The chance allowed for a play that the strategy would never make."""

_KIND = "cfr strategy"


class Strategy:
    def __init__(self, abstraction: Abstraction, parts: Sequence[Array]) -> None:
        self.abstraction = abstraction
        self.parts = parts
        """By street: the chance of the choice that leads to each node, by line, node and bucket."""
        self.prospects = [list(map(Prospects.of, each.T)) for each in abstraction.centres]
        """By street and cluster."""
        self._counts = abstraction.counts
        # A hand asks about the same board many times, and duplicate deals ask again.
        self.clusters = lru_cache(maxsize=16)(abstraction.clusters)
        self._first_bucket = lru_cache(maxsize=16)(self._find_first_bucket)

    def cluster(self, hole: tuple[int, ...], board: tuple[int, ...]) -> int:
        return int(self.clusters(board)[HOLE_NUMBER[hole]])

    def by_cluster(self, spot: Cursor, board: tuple[int, ...]) -> Array:
        """The parts that go to each legal choice, by choice and cluster."""
        street, line, node = spot
        first = self._first_bucket(board)
        choices = HOLDEM.rounds[street].choices[node]
        return self.parts[street][line, choices, first : first + self._counts[street]]

    def chance_of(self, choice: int, spot: Cursor, board: tuple[int, ...]) -> Array:
        """By hole, for a choice made at a spot when the board may have been shorter."""
        row = list(HOLDEM.node(spot).children).index(choice)
        seen = board[: BOARD_SIZES[spot.street]]
        chances: Array = self.by_cluster(spot, seen)[row] * np.float32(1 / PARTS)
        return chances.take(self.clusters(seen))

    def ranges(self, spot: Cursor, board: tuple[int, ...]) -> Array:
        """By seat: the holes with which this strategy comes to a spot, with room for surprises."""
        ranges = np.tile(unseen(as_array(board)), (2, 1))
        for (street, line, _), seat, node in _path_to(spot):
            seen = board[: BOARD_SIZES[street]]
            parts = self.parts[street][line, node, self._first_bucket(seen) :]
            _narrow(ranges[seat], parts, self.clusters(seen))
        return ranges

    def save(self, path: Path) -> None:
        """Calls are left out, being what the other choices leave."""
        arrays = {f"parts{street}": parts.copy() for street, parts in enumerate(self.parts)}
        for betting, parts in zip(HOLDEM.rounds, arrays.values()):
            parts[:, [node.children[CALL] for _, node in betting.decisions]] = 0
        write_archive(path, _KIND, self.abstraction, arrays, compress=True)

    def _find_first_bucket(self, board: tuple[int, ...]) -> int:
        street = max(len(board) - 2, 0)
        return texture(as_array(board)) * self._counts[street]


@lru_cache(maxsize=None)
def _path_to(end: Cursor) -> list[tuple[Cursor, int, int]]:
    """Where each choice was made, by which seat, and the node that it led to."""
    path, spot = [], Cursor()
    for choice in HOLDEM.choices_to(end):
        node = HOLDEM.node(spot)
        path.append((spot, node.to_act, node.children[choice]))
        spot = HOLDEM.after(spot, choice)
    return path


@bare_kernel
def _narrow(weights: Array, parts: Array, clusters: Array) -> None:
    for hole in range(len(weights)):
        weights[hole] *= np.float32(parts[clusters[hole]] * (1 / PARTS) + SURPRISE)


def load_strategy(path: Path = SHIPPED) -> Strategy:
    return _read_strategy(path)  # a cache here would tell the default from the same path given


@lru_cache(maxsize=2)
def _read_strategy(path: Path) -> Strategy:
    archive = Archive(path, _KIND)
    abstraction = archive.abstraction()
    streets = []
    for street, betting in enumerate(HOLDEM.rounds):
        shape = len(HOLDEM.stakes[street]), len(betting.nodes), abstraction.buckets[street]
        parts = archive.take(f"parts{street}", "u1", *shape)
        for _, node in betting.decisions:
            others = [child for choice, child in node.children.items() if choice != CALL]
            taken = parts[:, others].sum(axis=1, dtype=np.uint16)
            archive.require(taken.max() <= PARTS, "its chances add up to more than 1")
            parts[:, node.children[CALL]] = PARTS - taken
        streets.append(parts)
    return Strategy(abstraction, streets)


def in_parts(chances: Array, betting: Round) -> Array:
    """Round chances, by line, node and bucket, so that the parts at a node add up to `PARTS`."""
    parts = np.zeros(chances.shape, np.uint8)
    for _, node in betting.decisions:
        children = list(node.children.values())
        running = np.rint(PARTS * chances[:, children].cumsum(axis=1))
        parts[:, children] = np.diff(running, axis=1, prepend=0)
    return parts
