"""The second look at a corner index: cut out upright at full resolution, and read."""

from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.vision.finder import Candidate, distinct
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
_CLEAR = 0.97
_GLANCES = ((0, 0, 0, 0), (0.03, 0, -0.1, 0.06), (-0.03, 0, 0.1, -0.06), (0, 0.03, 0.04, 0.03))
"""Steps to slightly different crops, whose readings are averaged when one is not clear."""


class Index(NamedTuple):
    pose: Pose
    real: float
    """The chance that it is an index at all."""
    cards: Numbers
    """If it is, the chance of each of the 52."""
    candidate: Candidate

    @property
    def confidence(self) -> float:
        return self.real * float(self.cards.max())


def read_indices(
    network: Network, pyramid: Pyramid, candidates: Sequence[Candidate]
) -> list[Index]:
    """Each look corrects the pose for the next."""

    def look(found: Sequence[Candidate | Index], glances: Sequence[Sequence[float]]) -> list[Index]:
        if not found:
            return []
        poses = [thing.pose.moved(glance) for thing in found for glance in glances]
        outputs = network(levelled_input(pyramid.crops(INDEX_WINDOW, poses)))
        by_thing = outputs.reshape(len(found), len(glances), -1)
        indices = (_decode(thing, output) for thing, output in zip(found, by_thing))
        return distinct((index for index in indices if index.real > _HOPELESS), apart=0.35)

    once = _GLANCES[:1]
    indices = look(look(distinct(candidates, 0.25, ratio=1.3)[:_MOST_CANDIDATES], once), once)
    clear = [index for index in indices if index.confidence >= _CLEAR]
    unclear = [index for index in indices if index.confidence < _CLEAR]
    return distinct(clear + look(unclear, _GLANCES), apart=0.4, ratio=2.5)


def _decode(thing: Candidate | Index, outputs: Numbers) -> Index:
    out, mean = IndexOutput, outputs.mean(axis=0)
    return Index(
        thing.pose.moved((outputs[0, out.STEP] / 10).clip(-0.5, 0.5).tolist()),
        float(sigmoid(mean[out.REAL])),
        np.outer(softmax(mean[out.RANK]), softmax(mean[out.SUIT])).ravel(),
        thing.candidate if isinstance(thing, Index) else thing,
    )
