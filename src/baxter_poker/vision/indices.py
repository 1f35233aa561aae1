"""The second look at a corner index: cut out upright at full resolution, and read."""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.vision.finder import Candidate, clusters, distinct, merged
from baxter_poker.vision.networks import (
    IndexOutput,
    Network,
    Numbers,
    levelled_input,
    sigmoid,
    softmax,
)
from baxter_poker.vision.poses import INDEX_WINDOW, Pose
from baxter_poker.vision.pyramid import Pyramid

_MOST_CANDIDATES = 300
_HOPELESS = 0.03
_CLEAR = 0.98
_SMALL_CORRECTION = 0.15
_GLANCES = ((0, 0, 0, 0), (0.03, 0, -0.1, 0.06), (-0.03, 0, 0.1, -0.06), (0, 0.03, 0.04, 0.03))
"""Steps to slightly different crops, whose readings are averaged when one is not clear."""


class Index(NamedTuple):
    pose: Pose
    real: float
    """The chance that it is an index at all."""
    cards: Numbers
    """If it is, the chance of each of the 52."""
    candidate: Candidate
    correction: float = 0
    """How far the last look moved the pose."""

    @property
    def confidence(self) -> float:
        return self.real * float(self.cards.max())


def read_indices(
    network: Network, pyramid: Pyramid, candidates: Sequence[Candidate]
) -> list[Index]:
    """Up to three looks at each. One corrects the pose for the next."""

    def look(found: Sequence[Candidate | Index], glances: Sequence[Sequence[float]]) -> list[Index]:
        if not found:
            return []
        poses = [thing.pose.moved(glance) for thing in found for glance in glances]
        outputs = network(levelled_input(pyramid.crops(INDEX_WINDOW, poses)))
        by_thing = outputs.reshape(len(found), len(glances), -1)
        indices = (_decode(thing, output) for thing, output in zip(found, by_thing))
        return distinct((index for index in indices if index.real > _HOPELESS), apart=0.35)

    indices = look(
        list(map(merged, clusters(candidates, 0.25, 1.3)))[:_MOST_CANDIDATES], _GLANCES[:1]
    )
    for glances in (_GLANCES[:1], _GLANCES):
        settled = [index for index in indices if _is_settled(index)]
        indices = settled + look([index for index in indices if not _is_settled(index)], glances)
    return distinct(indices, apart=0.4, ratio=2.5)


def _is_settled(index: Index) -> bool:
    return index.confidence >= _CLEAR and index.correction < _SMALL_CORRECTION


def _decode(thing: Candidate | Index, outputs: Numbers) -> Index:
    out, mean = IndexOutput, outputs.mean(axis=0)
    candidate = thing.candidate if isinstance(thing, Index) else thing
    step = (outputs[0, out.STEP] / 10).clip(-0.5, 0.5).tolist()
    return Index(
        thing.pose.moved(step),
        float(sigmoid(mean[out.REAL] + candidate.support)),
        np.outer(softmax(mean[out.RANK]), softmax(mean[out.SUIT])).ravel(),
        candidate,
        math.hypot(*step),
    )
