"""Where and how closely the finder looks. Its time is in proportion to what it is shown."""

from __future__ import annotations

import math
from typing import Iterator, Mapping, Sequence

import cv2
import numpy as np

from baxter_poker.vision.finder import Candidate, find, halvings
from baxter_poker.vision.networks import Network
from baxter_poker.vision.poses import INDEX_MARGIN, Kind, Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.windows import Outline

_PIXELS = 500_000
"""The most that it is shown at first."""
_AMPLE = {Kind.INDEX: 15.5, Kind.CHIP: 25}
"""In pixels. A thing of this size is found as well as it would be at twice the scale."""
_CLEAR, _LIKELY = 0.75, 0.5
_CARD = np.array([-0.7 - 1j, 0.7 - 1j, 0.7 + 1j, -0.7 + 1j])
_CHIP = np.exp(2j * np.pi * np.arange(12) / 12)
_NARROWED_ASPECTS = 0.85, 0.55
"""The finder does not say how flat a chip is, so each is tried in these shapes."""
_LEEWAY = 1.3
"""Times the size of a thing that is known, to take in its blurred edge and the finder's error."""


def search(
    network: Network,
    pyramid: Pyramid,
    heats: Mapping[Kind, float],
    thorough: bool,
    hasty: bool = False,
) -> dict[Kind, list[Candidate]]:
    """From coarse to fine. If `hasty`, what was clear from afar is not looked at again."""
    finest = min((_PIXELS / (pyramid.width * pyramid.height)) ** 0.5, 1)
    scales = halvings(pyramid, finest)
    found: list[Candidate] = []
    for scale in reversed(scales):
        known = _known(found) if hasty and scale == finest else []
        found += find(network, pyramid, scale, heats, known)
    if thorough and not _all_ample(found, finest):
        found += find(network, pyramid, 2 * finest, heats)
    if thorough and Kind.CHIP in heats:
        found += find(network, pyramid, scales[-1] / 2, {Kind.CHIP: heats[Kind.CHIP]})
        found.append(_filling(pyramid))
        found += _from_the_side(network, pyramid, finest / 2, 2, heats[Kind.CHIP])
        if _is_clear(found, Kind.CHIP) or not _is_clear(found, Kind.INDEX):
            found += _from_the_side(network, pyramid, finest, 4, heats[Kind.CHIP])
    return {kind: [candidate for candidate in found if candidate.kind is kind] for kind in Kind}


def _known(found: Sequence[Candidate]) -> list[Outline]:
    return [_outline(c) for c in found if c.confidence > _CLEAR and _is_ample(c, c.scale)]


def _outline(found: Candidate) -> Outline:
    """Of the chip, or of the card that the index is on."""
    pose = found.pose
    if found.kind is Kind.CHIP:
        return np.asarray(pose.centre + _LEEWAY * pose.size / 2 * _CHIP)
    reach = abs(pose.offset_of(found.card_centre).imag) + INDEX_MARGIN
    return np.asarray(found.card_centre - 1j * pose.down * _LEEWAY * reach * _CARD)


def _is_clear(found: Sequence[Candidate], kind: Kind) -> bool:
    return any(c.kind is kind and c.confidence > _CLEAR for c in found)


def _is_ample(found: Candidate, scale: float) -> bool:
    return found.pose.size * scale >= _AMPLE.get(found.kind, math.inf)


def _all_ample(found: Sequence[Candidate], scale: float) -> bool:
    likely = [c for c in found if c.kind in _AMPLE and c.confidence > _LIKELY]
    return any(c.confidence > _CLEAR for c in likely) and all(_is_ample(c, scale) for c in likely)


def _filling(pyramid: Pyramid) -> Candidate:
    """The finder misses a chip that has no table round it."""
    middle = complex(pyramid.width, pyramid.height) / 2
    pose = Pose(middle, 0.85j * min(pyramid.width, pyramid.height))
    return Candidate(Kind.CHIP, pose, _LIKELY, middle)


def _from_the_side(
    network: Network, pyramid: Pyramid, finest: float, times: int, heat: float
) -> Iterator[Candidate]:
    """Chips seen from low down are too flat for the finder, until the picture is narrowed."""
    picture = pyramid.resized(finest)
    size = max(picture.shape[1] // times, 1), len(picture)
    narrow = Pyramid(np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)))
    for scale in halvings(narrow, 1):
        for found in find(network, narrow, scale, {Kind.CHIP: heat}):
            x, y = found.pose.centre.real, found.pose.centre.imag
            pose = Pose(complex(times * (x + 0.5) - 0.5, y), times * found.pose.down)
            found = found._replace(pose=pose.scaled(1 / finest), scale=scale * finest)
            yield from (found._replace(aspect=aspect / times) for aspect in _NARROWED_ASPECTS)
