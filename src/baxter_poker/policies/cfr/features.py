"""What a hand is worth, as a few numbers that tell a draw from a made hand.

On the river they are its equity against a random hand, three powers of that, and its equity
against four kinds of hole cards. Earlier they are the averages of these over the cards to come. A
draw and a weak pair may have the same equity, but the draw ends very strong or worthless, so its
high powers are far larger.
"""

from __future__ import annotations

import numpy as np

from baxter_poker.holdem.lookup import DISTINCT_HANDS
from baxter_poker.solver.holes import HIGH_RANK, HOLE_COUNT, LOW_RANK, strengths_on
from baxter_poker.solver.kernels import Array, kernel

FEATURES = 8
EQUITY = 0
_POWERS = _KINDS = 4
_ACE, _NINE = 12, 7
_KIND = np.select([LOW_RANK == HIGH_RANK, HIGH_RANK == _ACE, LOW_RANK >= _NINE], [0, 1, 2], 3)
"""Pairs, aces, two high cards, and the rest."""


@kernel
def river_features(board: Array) -> tuple[Array, Array]:
    """Each hole's level, and each level's features. Holes of a level tie; level 0 cannot be held.

    That a hole's own cards are missing from the rivals' is ignored, which lets ties share a row.
    """
    strengths = strengths_on(board)
    level_of = np.zeros(DISTINCT_HANDS + 1, np.uint16)
    for strength in strengths:
        level_of[strength] = 1
    count = 0
    for strength in range(len(level_of)):
        if level_of[strength]:
            level_of[strength] = count
            count += 1
    levels = np.empty(HOLE_COUNT, np.uint16)
    tied, rivals = np.zeros((count, _KINDS), np.float32), np.zeros(_KINDS, np.float32)
    for hole in range(HOLE_COUNT):
        levels[hole] = level_of[strengths[hole]]
        tied[levels[hole], _KIND[hole]] += 1
    features = np.zeros((count, FEATURES), np.float32)
    for level in range(1, count):
        for kind in range(_KINDS):
            features[level, _POWERS + kind] = rivals[kind] + tied[level, kind] / 2
            features[level, EQUITY] += features[level, _POWERS + kind]
            rivals[kind] += tied[level, kind]
    everyone = rivals.sum()
    for level in range(1, count):
        features[level, EQUITY] /= everyone
        for power in range(1, _POWERS):
            features[level, power] = features[level, power - 1] ** 3
        for kind in range(_KINDS):
            features[level, _POWERS + kind] /= max(rivals[kind], 1)
    return levels, features


@kernel
def mean_features(boards: Array) -> Array:
    """Each hole's features, averaged over those of these full boards that it can meet."""
    sums, counts = np.zeros((HOLE_COUNT, FEATURES), np.float32), np.zeros(HOLE_COUNT, np.float32)
    for board in boards:
        levels, features = river_features(board)
        for hole in range(HOLE_COUNT):
            level = levels[hole]
            counts[hole] += np.float32(level > 0)
            for feature in range(FEATURES):
                sums[hole, feature] += features[level, feature]
    for hole in range(HOLE_COUNT):
        for feature in range(FEATURES):
            sums[hole, feature] /= max(counts[hole], np.float32(1))
    return sums


@kernel
def nearest(points: Array, centres: Array) -> Array:
    """The number of the centre nearest to each point. Centres go by feature, then by number."""
    count = centres.shape[1]
    found, distances = np.empty(len(points), np.uint8), np.empty(count, np.float32)
    for point in range(len(points)):
        for centre in range(count):
            distances[centre] = 0
        for feature in range(FEATURES):
            place = points[point, feature]
            for centre in range(count):
                distances[centre] += (place - centres[feature, centre]) ** 2
        least = np.float32(1e9)
        for centre in range(count):
            if distances[centre] < least:
                least, found[point] = distances[centre], centre
    return found
