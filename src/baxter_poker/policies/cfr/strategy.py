"""A trained strategy for heads-up limit Hold'em, and its file."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Sequence

import numpy as np

from baxter_poker.files import DATA
from baxter_poker.policies.cfr.abstraction import Abstraction, texture
from baxter_poker.policies.cfr.archive import Archive, write_archive
from baxter_poker.policies.cfr.tree import CALL, HOLDEM, Cursor, Round
from baxter_poker.solver.holes import HOLE_NUMBER, as_array
from baxter_poker.solver.kernels import Array

SHIPPED = DATA / "cfr.npz"
PARTS = 20
"""Chances are kept in twentieths. Finer ones would mostly keep the noise of training."""

_KIND = "cfr strategy"


class Strategy:
    def __init__(self, abstraction: Abstraction, parts: Sequence[Array]) -> None:
        self.abstraction = abstraction
        self.parts = parts
        """By street: the chance of the choice that leads to each node, by line, node and bucket."""
        self._counts = abstraction.counts
        # A hand asks about the same board many times, and duplicate deals ask again.
        self.clusters = lru_cache(maxsize=16)(abstraction.clusters)
        self._first_bucket = lru_cache(maxsize=16)(self._find_first_bucket)

    def cluster(self, hole: tuple[int, ...], board: tuple[int, ...]) -> int:
        return int(self.clusters(board)[HOLE_NUMBER[hole]])

    def by_node(self, spot: Cursor, board: tuple[int, ...]) -> Array:
        """By node of a spot's round, and cluster: the parts of the choice that leads there."""
        first = self._first_bucket(board)
        return self.parts[spot.street][spot.line, :, first : first + self._counts[spot.street]]

    def save(self, path: Path) -> None:
        """Calls are left out, being what the other choices leave."""
        arrays = {f"parts{street}": parts.copy() for street, parts in enumerate(self.parts)}
        for betting, parts in zip(HOLDEM.rounds, arrays.values()):
            parts[:, [node.children[CALL] for _, node in betting.decisions]] = 0
        write_archive(path, _KIND, self.abstraction, arrays, compress=True)

    def _find_first_bucket(self, board: tuple[int, ...]) -> int:
        street = max(len(board) - 2, 0)
        return texture(as_array(board)) * self._counts[street]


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
