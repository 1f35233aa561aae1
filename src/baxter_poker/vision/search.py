"""Where and how closely the finder looks. Its time is in proportion to what it is shown."""

from __future__ import annotations

from typing import Iterator, Mapping, Sequence

import cv2
import numpy as np

from baxter_poker.vision.finder import Candidate, find, halvings
from baxter_poker.vision.networks import Network
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid

_PIXELS = 500_000
"""The most that it is shown at first."""
_AMPLE = {Kind.INDEX: 23, Kind.CHIP: 44}
"""In pixels. If none is smaller than this, even a far one is large enough to have been found."""
_CLEAR, _LIKELY = 0.75, 0.4


def search(
    network: Network, pyramid: Pyramid, heats: Mapping[Kind, float], thorough: bool
) -> dict[Kind, list[Candidate]]:
    finest = min((_PIXELS / (pyramid.width * pyramid.height)) ** 0.5, 1)
    scales = halvings(pyramid, finest)
    found = [found for scale in scales for found in find(network, pyramid, scale, heats)]
    if thorough and not _all_ample(found, finest):
        found += find(network, pyramid, 2 * finest, heats)
    if thorough and Kind.CHIP in heats:
        found += find(network, pyramid, scales[-1] / 2, {Kind.CHIP: heats[Kind.CHIP]})
        found.append(_filling(pyramid))
        found += _from_the_side(network, pyramid, finest / 2, heats[Kind.CHIP])
    return {kind: [candidate for candidate in found if candidate.kind is kind] for kind in Kind}


def _all_ample(found: Sequence[Candidate], scale: float) -> bool:
    likely = [c for c in found if c.kind in _AMPLE and c.confidence > _LIKELY]
    return any(c.confidence > _CLEAR for c in likely) and all(
        c.pose.size * scale >= _AMPLE[c.kind] for c in likely
    )


def _filling(pyramid: Pyramid) -> Candidate:
    """The finder misses a chip that has no table round it."""
    middle = complex(pyramid.width, pyramid.height) / 2
    pose = Pose(middle, 0.85j * min(pyramid.width, pyramid.height))
    return Candidate(Kind.CHIP, pose, _LIKELY, middle)


def _from_the_side(
    network: Network, pyramid: Pyramid, finest: float, heat: float
) -> Iterator[Candidate]:
    """Chips seen from low down are too flat for the finder, until the picture is narrowed."""
    picture = pyramid.resized(finest)
    size = max(picture.shape[1] // 2, 1), len(picture)
    narrow = Pyramid(np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)))
    for scale in halvings(narrow, 1):
        for found in find(network, narrow, scale, {Kind.CHIP: heat}):
            centre = complex(2 * found.pose.centre.real + 0.5, found.pose.centre.imag)
            pose = Pose(centre, 2 * found.pose.down).scaled(1 / finest)
            yield found._replace(pose=pose, scale=scale * finest, aspect=0.4)
