"""The first look: where indices, backs and chips may be, at every size."""

from __future__ import annotations

import cmath
import math
from typing import Iterable, Iterator, NamedTuple, Protocol, TypeVar

import cv2
import numpy as np

from baxter_poker.vision.networks import FinderOutput, Network, Numbers, plain_input, sigmoid
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.sighting import Image

_LEAST_HEAT = 0.3
_MOST_CELLS = 1500
"""Of a kind, in one level. It bounds the time that a picture of confetti can take."""
_SMALLEST_SIDE = 90


class Candidate(NamedTuple):
    kind: Kind
    pose: Pose
    confidence: float
    card_centre: complex
    """For an index, roughly where the middle of its card is."""


class Placed(Protocol):
    @property
    def pose(self) -> Pose: ...

    @property
    def confidence(self) -> float: ...


Thing = TypeVar("Thing", bound=Placed)


def distinct(things: Iterable[Thing], apart: float, ratio: float = 1.6) -> list[Thing]:
    """The surest of those that are within `apart` sizes, and a `ratio` of size, of each other."""
    kept: list[Thing] = []
    poses: list[tuple[complex, float]] = []
    for thing in sorted(things, key=lambda thing: -thing.confidence):
        centre, size = thing.pose.centre, thing.pose.size
        if not any(
            abs(centre - other) < apart * max(size, its) and 1 / ratio < size / its < ratio
            for other, its in poses
        ):
            kept.append(thing)
            poses.append((centre, size))
    return kept


def halvings(pyramid: Pyramid, finest: float) -> list[float]:
    """Scales from `finest` down to one at which a card that fills the picture is found."""
    scales = [finest]
    while max(pyramid.width, pyramid.height) * scales[-1] / 2 >= _SMALLEST_SIDE:
        scales.append(scales[-1] / 2)
    return scales


def find(
    network: Network, pyramid: Pyramid, scale: float, least_heat: float = _LEAST_HEAT
) -> Iterator[Candidate]:
    """What shows in the picture at one scale. Most things come several times over."""
    [cells] = network(plain_input([_prepared(pyramid.resized(scale))]))
    for kind in Kind:
        heat = sigmoid(cells[kind])
        rows, columns = np.nonzero(heat > least_heat)
        # Only the cells that outshine, or nearly match, their neighbours: chips can be close.
        keep = heat[rows, columns] >= 0.8 * cv2.dilate(heat, np.ones((3, 3)))[rows, columns]
        for row, column in sorted(zip(rows[keep], columns[keep]), key=lambda at: -heat[at])[
            :_MOST_CELLS
        ]:
            pose, to_card = _decode(kind, complex(column, row), cells[:, row, column])
            pose = pose.scaled(1 / scale)
            yield Candidate(kind, pose, float(heat[row, column]), pose.centre + to_card * pose.size)


def _prepared(image: Image) -> Image:
    brightest = float(np.percentile(image[::8, ::8], 99.8))
    lit = cv2.convertScaleAbs(image, alpha=min(max(200 / (brightest + 1), 1), 3))
    below, beside = (-side % FinderOutput.MULTIPLE for side in image.shape[:2])
    return np.asarray(cv2.copyMakeBorder(lit, 0, below, 0, beside, cv2.BORDER_CONSTANT))


def _decode(kind: Kind, cell: complex, output: Numbers) -> tuple[Pose, complex]:
    out, numbers = FinderOutput, output.tolist()
    centre = (cell + 0.5 + 0.5j + complex(*numbers[out.OFFSET])) * out.STRIDE - 0.5 - 0.5j
    size = out.SIZES[kind][1] * math.exp(min(max(numbers[out.GROWTH] / 2, -1), 1))
    if kind is Kind.BACK:
        angle = cmath.phase(complex(*numbers[out.AXIS])) / 2
    else:
        angle = cmath.phase(complex(*numbers[out.DOWN]))
    return Pose(centre, cmath.rect(size, angle)), complex(*numbers[out.TO_CARD])
