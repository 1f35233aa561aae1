"""Learning how much each feature counts in the distance between two cases.

The aim is that a case's near neighbours made the same choice as it did, as in neighbourhood
components analysis: a neighbour counts for `exp(-distance)`, and Adam raises the log of the share
that agree.
"""

from __future__ import annotations

from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray

from baxter_poker.policies.cases.casebase import Cases
from baxter_poker.policies.cases.features import OVERPAIR, TOP
from baxter_poker.policies.cases.search import nearest

STEPS = 150
_BATCH = 64
_CANDIDATES = 100
"""Cases further off than these count for too little to matter."""
_RATE = 0.1
_PENALTY = 0.0005
_FLOOR = 0.05
"""Added to a spread or a share, so that a rare feature or a lone case cannot swamp the rest."""
_FEWEST_CASES = 200
_OVERPAIR_DISTANCE = 1.5
"""The least distance from an over-pair to any other hand, which is too rare a thing to learn."""


def fit_weights(names: Sequence[str], cases: Cases, rng: np.random.Generator) -> NDArray[Any]:
    """The distance that one step of each stored feature is worth."""
    features = cases.features.astype(np.float32)
    spreads = features.std(axis=0, dtype=float) + _FLOOR * TOP
    # With too few cases to learn from, this first guess stands: the cards matter most.
    importance = np.array([0.6 if name.startswith("equity") else 0.2 for name in names])
    if len(features) >= _FEWEST_CASES:
        importance = _descend(importance, spreads, features, cases.choices, rng)
    least = [_OVERPAIR_DISTANCE / TOP if name == OVERPAIR else 0 for name in names]
    return np.asarray(np.maximum(importance / spreads, least))


def _descend(
    importance: NDArray[Any],
    spreads: NDArray[Any],
    features: NDArray[Any],
    choices: NDArray[Any],
    rng: np.random.Generator,
) -> NDArray[Any]:
    columns = np.ascontiguousarray(features.T)
    mean = square = np.zeros(len(importance))
    for step in range(1, STEPS + 1):
        weights = (importance / spreads).astype(np.float32)
        rows = rng.integers(len(features), size=_BATCH)
        near = np.array([nearest(columns, weights, features[row], _CANDIDATES)[0] for row in rows])
        slope = _slope(features, choices, weights, rows, near) + _PENALTY * importance
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        importance = importance * np.exp(-_RATE * (1 - step / STEPS) * direction)
    return importance


def _slope(
    features: NDArray[Any],
    choices: NDArray[Any],
    weights: NDArray[Any],
    rows: NDArray[Any],
    near: NDArray[Any],
) -> NDArray[Any]:
    """Of the loss on `rows`, by the log of each weight."""
    gaps = np.abs(features[near] - features[rows, None]) * weights
    distances = np.where(near == rows[:, None], np.inf, gaps.sum(axis=2))
    says = np.exp(distances.min(axis=1, keepdims=True) - distances)
    says /= says.sum(axis=1, keepdims=True)
    agreeing = says * (choices[near] == choices[rows, None])
    agreement = agreeing.sum(axis=1, keepdims=True)
    pull = (agreeing - says * agreement) / (agreement + _FLOOR)
    return np.asarray(np.einsum("rn,rnf->f", pull, gaps) / len(rows))
