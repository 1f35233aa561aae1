"""Which holdings a strategy treats alike.

A *cluster* holds hands with similar features. Before the flop each starting hand is its own. A
*bucket* is a cluster together with the flop's texture, which both players can see.
"""

from __future__ import annotations

from itertools import permutations
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.policies.cfr.features import nearest, river_features
from baxter_poker.solver.holes import HOLE_COUNT, HOLE_NUMBER, HOLES, STARTING_HAND, as_array
from baxter_poker.solver.kernels import Array, kernel

TEXTURES = (1, 12, 1, 1)
"""By street. Later streets have so many lines that textures would spread training too thin."""

_QUEEN, _ACE = 10, 12
_RENAMED_HOLE = np.zeros((4, 4, 4, HOLE_COUNT), np.uint16)
"""What each hole becomes, by the new names of the first three suits."""
for _suits in permutations(range(4)):
    _cards = HOLES & ~3 | np.array(_suits)[HOLES & 3]
    _RENAMED_HOLE[_suits[:3]] = HOLE_NUMBER[_cards[:, 0], _cards[:, 1]]


class Abstraction(NamedTuple):
    board_keys: Array
    """In rising order, the key of every flop and turn that differs by more than its suits."""
    board_clusters: Array
    """By such a board and hole. The river's are too many to keep, and cheap to work out."""
    centres: Sequence[Array]
    """By street: the features of a typical hand, by feature and cluster."""
    flows: Sequence[Array]
    """By street before the river: the chance of each next cluster, by cluster."""

    @property
    def counts(self) -> list[int]:
        """Clusters on each street."""
        return [centres.shape[1] for centres in self.centres]

    @property
    def buckets(self) -> list[int]:
        """Buckets on each street. They go by texture, then by cluster."""
        return [textures * count for textures, count in zip(TEXTURES, self.counts)]

    def clusters(self, board: Sequence[int]) -> Array:
        """Each hole's cluster."""
        return clusters_on(as_array(board), self.board_keys, self.board_clusters, self.centres[-1])


@kernel
def clusters_on(board: Array, keys: Array, table: Array, river_centres: Array) -> Array:
    if len(board) == 0:
        return STARTING_HAND.copy()
    if len(board) == 5:
        places, features = river_features(board)
        row = nearest(features, river_centres)
    else:
        key, suits = board_key(board)
        places = _RENAMED_HOLE[suits[0], suits[1], suits[2]].copy()
        row = table[min(np.searchsorted(keys, key), len(keys) - 1)]
    clusters = np.empty(HOLE_COUNT, np.uint8)
    for hole in range(HOLE_COUNT):
        clusters[hole] = row[places[hole]]
    return clusters


@kernel
def board_key(board: Array) -> tuple[int, Array]:
    """Rename the suits in order of the ranks they hold: the board's bits, and the new names."""
    ranks, suits = np.zeros(4, np.int64), np.zeros(4, np.int64)
    for card in board:
        ranks[card & 3] |= 1 << (card >> 2)
    key = 0
    for suit in range(4):
        for other in range(4):
            suits[suit] += 4 * ranks[other] + other > 4 * ranks[suit] + suit
        key |= ranks[suit] << 13 * suits[suit]
    return key, suits


@kernel
def texture(board: Array) -> int:
    """A flop has one, two or three of a suit, and is paired, or else has a top card of a class."""
    if len(board) != 3:
        return 0
    first, second, third = board
    suits = 1 + (second & 3 != first & 3) + (third & 3 != first & 3 and third & 3 != second & 3)
    paired = first >> 2 == second >> 2 or first >> 2 == third >> 2 or second >> 2 == third >> 2
    top = max(first, second, third) >> 2
    return int(4 * (3 - suits) + (0 if paired else 1 if top == _ACE else 2 if top >= _QUEEN else 3))
