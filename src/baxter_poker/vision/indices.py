"""The second look at a corner index: cut out upright at full resolution, and read."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.vision.finder import Candidate, Thing, clusters, distinct, merged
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
_STRONG_HEAT = 0.7
_OVERSIZE = 1.45
_ONE_INDEX = 0.4, 2.5
"""Two that are within so many sizes, and this ratio of size, are views of the same index."""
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
    """Up to three looks at each. One corrects the pose for the next.

    The strong finds are read first, since they explain most of the faint ones.
    """

    def look(found: Sequence[Candidate | Index], glances: Sequence[Sequence[float]]) -> list[Index]:
        if not found:
            return []
        poses = [thing.pose.moved(glance) for thing in found for glance in glances]
        outputs = network(levelled_input(pyramid.crops(INDEX_WINDOW, poses)))
        by_thing = outputs.reshape(len(found), len(glances), -1)
        indices = (_decode(thing, output) for thing, output in zip(found, by_thing))
        return distinct((index for index in indices if index.real > _HOPELESS), apart=0.35)

    likely = list(map(merged, clusters(candidates, 0.25, 1.3)))[:_MOST_CANDIDATES]
    first = distinct((found for found in likely if found.confidence > _STRONG_HEAT), *_ONE_INDEX)
    indices = look(first, _GLANCES[:1])
    rest = _unexplained([found for found in likely if found not in first], indices)
    indices = distinct(indices + look(rest, _GLANCES[:1]), apart=0.35)
    for glances in (_GLANCES[:1], _GLANCES):
        settled, unsettled = _settled_and_not(indices)
        indices = settled + look(_unexplained(unsettled, settled), glances)
    return distinct(indices, *_ONE_INDEX)


def _unexplained(things: Sequence[Thing], indices: Sequence[Index]) -> list[Thing]:
    """Not a clear index over again, nor some pips on its card, which are too large for one."""

    def explains(index: Index, pose: Pose) -> bool:
        middle, size = index.candidate.card_centre, index.pose.size
        if pose.size > _OVERSIZE * size:
            return abs(pose.centre - middle) < abs(index.pose.centre - middle)
        return abs(pose.centre - index.pose.centre) < _ONE_INDEX[0] * size

    clear = [index for index in indices if index.confidence >= _CLEAR]
    return [
        thing
        for thing in things
        if thing.confidence >= _CLEAR or not any(explains(index, thing.pose) for index in clear)
    ]


def _settled_and_not(indices: Sequence[Index]) -> tuple[list[Index], list[Index]]:
    """A clear reading stands if its crop was well placed, or if another corner gives the same."""
    votes = Counter(int(index.cards.argmax()) for index in indices if index.confidence >= _CLEAR)
    settled: list[Index] = []
    unsettled: list[Index] = []
    for index in indices:
        borne_out = index.correction < _SMALL_CORRECTION or votes[int(index.cards.argmax())] > 1
        (settled if index.confidence >= _CLEAR and borne_out else unsettled).append(index)
    return settled, unsettled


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
