"""Finding the nearest cases by weighted Manhattan distance."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from baxter_poker.jit import compiled

_BLOCK = 2048
"""Cases measured at a time: few enough for their distances to stay in the processor's cache."""


@compiled
def nearest(
    features: NDArray[Any], weights: NDArray[Any], query: NDArray[Any], count: int
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The indices and distances of the `count` nearest cases, nearest first.

    `features` has a row for each feature and a column for each case. All three are float32.
    """
    cases = features.shape[1]
    count = min(count, cases)
    indices = np.zeros(count, np.int64)
    distances = np.full(count, np.inf, np.float32)
    for start in range(0, cases, _BLOCK):
        block = np.zeros(min(_BLOCK, cases - start), np.float32)
        for feature in range(len(weights)):
            row, weight, value = features[feature, start:], weights[feature], query[feature]
            for case in range(len(block)):
                block[case] += weight * abs(row[case] - value)
        for case in range(len(block)):
            place = count - 1
            if block[case] < distances[place]:
                while place and block[case] < distances[place - 1]:
                    indices[place], distances[place] = indices[place - 1], distances[place - 1]
                    place -= 1
                indices[place], distances[place] = start + case, block[case]
    return indices, distances
