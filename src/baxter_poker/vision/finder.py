"""The first look: where indices, backs and chips may be, at every size."""

from __future__ import annotations

import cmath
import math
from typing import Iterable, Iterator, Mapping, NamedTuple, Protocol, Sequence, TypeVar

import cv2
import numpy as np

from baxter_poker.vision.networks import FinderOutput, Network, Numbers, plain_input, sigmoid
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.sighting import Image

CARD_HEATS = {Kind.INDEX: 0.25, Kind.BACK: 0.25}
ALL_HEATS = {**CARD_HEATS, Kind.CHIP: 0.08}
"""The least heat that is worth a second look. A chip under others can be very faint."""

_EVEN_HEAT = 0.55
"""The heat that speaks neither for a thing nor against it."""
_MOST_CELLS = 1000
"""Of a kind, at one scale. It bounds the time that a picture of confetti can take."""
_SMALLEST_SIDE = 90
_WORTH_SPLITTING = 100_000
"""In pixels."""
_BARE = 18
"""The most that a bare table varies within twelve pixels, in levels of a channel."""


class Candidate(NamedTuple):
    kind: Kind
    pose: Pose
    confidence: float
    """The finder's heat."""
    card_centre: complex
    """For an index, roughly where the middle of its card is."""
    scale: float = 1
    """Of the picture in which it was found."""
    aspect: float = 1
    """A chip's height in the picture over its width, as far as the finder can tell."""

    @property
    def support(self) -> float:
        """What its heat adds to the log-odds that an inspector gives it."""
        heat = min(self.confidence, 0.95)
        return 2 * math.log(heat / (1 - heat) * (1 - _EVEN_HEAT) / _EVEN_HEAT)


class Placed(Protocol):
    @property
    def pose(self) -> Pose: ...

    @property
    def confidence(self) -> float: ...


Thing = TypeVar("Thing", bound=Placed)


def clusters(things: Iterable[Thing], apart: float, ratio: float) -> list[list[Thing]]:
    """Each goes with a surer one that is within `apart` sizes and a `ratio` of size of it."""
    ranked, groups = sorted(things, key=lambda thing: -thing.confidence), []
    centres = np.array([thing.pose.centre for thing in ranked], complex)
    sizes, free = np.array([thing.pose.size for thing in ranked]), np.ones(len(ranked), bool)
    for number, (centre, size) in enumerate(zip(centres, sizes)):
        if free[number]:
            near = abs(centres - centre) < apart * np.maximum(sizes, size)
            members = np.flatnonzero(free & near & (sizes < ratio * size) & (size < ratio * sizes))
            free[members] = False
            groups.append([ranked[member] for member in members])
    return groups


def distinct(things: Iterable[Thing], apart: float, ratio: float = 1.6) -> list[Thing]:
    """The surest of each cluster."""
    return [group[0] for group in clusters(things, apart, ratio)]


def merged(cluster: Sequence[Candidate]) -> Candidate:
    """The surest, with the card's centre mostly from coarse scales, which see more of the card."""
    weights = [(candidate.confidence / candidate.scale) ** 2 for candidate in cluster]
    centre = sum(weight * found.card_centre for weight, found in zip(weights, cluster))
    return cluster[0]._replace(card_centre=centre / sum(weights))


def halvings(pyramid: Pyramid, finest: float) -> list[float]:
    """Scales from `finest` down to one at which a card that fills the picture is found."""
    scales = [finest]
    while max(pyramid.width, pyramid.height) * scales[-1] / 2 >= _SMALLEST_SIDE:
        scales.append(scales[-1] / 2)
    return scales


def find(
    network: Network, pyramid: Pyramid, scale: float, heats: Mapping[Kind, float] = ALL_HEATS
) -> Iterator[Candidate]:
    """What shows in the picture at one scale. Most things come several times over."""
    picture = _brightened(pyramid.resized(scale))
    for left, top, width, height in busy_windows(picture):
        window = _padded(picture[top : top + height, left : left + width], cv2.BORDER_CONSTANT)
        [cells] = network(plain_input([window]))
        corner = complex(left, top) / FinderOutput.STRIDE
        for kind, least_heat in heats.items():
            heat = sigmoid(cells[kind])
            # Not the peaks alone: overlapping chips can be in neighbouring cells.
            hot = (heat > least_heat) & (heat >= 0.8 * cv2.dilate(heat, np.ones((3, 3))))
            for row, column in np.argwhere(hot)[np.argsort(-heat[hot])[:_MOST_CELLS]].tolist():
                pose, to_card = _decode(kind, corner + complex(column, row), cells[:, row, column])
                pose = pose.scaled(1 / scale)
                card_centre = pose.centre + to_card * pose.size
                yield Candidate(kind, pose, float(heat[row, column]), card_centre, scale)


def busy_windows(picture: Image) -> list[list[int]]:
    """The left, top, width and height of each part that is not bare table."""
    picture, block = _padded(picture, cv2.BORDER_REPLICATE), FinderOutput.MULTIPLE
    height, width = picture.shape[:2]
    whole = [[0, 0, width, height]]
    if width * height < _WORTH_SPLITTING:
        return whole
    small = cv2.resize(cv2.resize(picture, None, fx=0.5, fy=0.5), None, fx=0.5, fy=0.5)
    contrast = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = cv2.dilate(
        255 - cv2.inRange(contrast, np.zeros(3), np.ones(3) * _BARE), np.ones((5, 5))
    )
    busy = edges.reshape(height // block, block // 4, width // block, -1).max(axis=1).max(axis=2)
    boxes = cv2.connectedComponentsWithStats(busy)[2][1:, :4] * block
    return boxes.tolist() if boxes[:, 2] @ boxes[:, 3] < 0.85 * width * height else whole


def _brightened(image: Image) -> Image:
    brightest = float(np.percentile(image[::8, ::8], 99.8))
    return np.asarray(cv2.convertScaleAbs(image, alpha=min(max(200 / (brightest + 1), 1), 3)))


def _padded(image: Image, border: int) -> Image:
    below, beside = (-side % FinderOutput.MULTIPLE for side in image.shape[:2])
    return np.asarray(cv2.copyMakeBorder(image, 0, below, 0, beside, border))


def _decode(kind: Kind, cell: complex, output: Numbers) -> tuple[Pose, complex]:
    out, numbers = FinderOutput, output.tolist()
    centre = (cell + 0.5 + 0.5j + complex(*numbers[out.OFFSET])) * out.STRIDE - 0.5 - 0.5j
    size = out.SIZES[kind][1] * math.exp(min(max(numbers[out.GROWTH] / 2, -1), 1))
    if kind is Kind.BACK:
        angle = cmath.phase(complex(*numbers[out.AXIS])) / 2
    else:
        angle = cmath.phase(complex(*numbers[out.DOWN]))
    return Pose(centre, cmath.rect(size, angle)), complex(*numbers[out.TO_CARD])
