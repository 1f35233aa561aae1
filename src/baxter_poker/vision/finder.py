"""The first look: where indices, backs and chips may be, at every size."""

from __future__ import annotations

import cmath
import math
from typing import Iterable, Iterator, Mapping, NamedTuple, Protocol, Sequence, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.vision.networks import FinderOutput, Network, Numbers, plain_input, sigmoid
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.sighting import Image
from baxter_poker.vision.windows import Outline, busy_windows, exposure

CARD_HEATS = {Kind.INDEX: 0.25, Kind.BACK: 0.25}
ALL_HEATS = {**CARD_HEATS, Kind.CHIP: 0.08}
"""The least heat that is worth a second look. A chip under others can be very faint."""

_EVEN_HEAT = 0.55
"""The heat that speaks neither for a thing nor against it."""
_MOST_CELLS = 1000
"""Of a kind, at one scale. It bounds the time that a picture of confetti can take."""
_SMALLEST_SIDE = 90
_MOST_CLUSTERED = 2000
_AROUND = np.ones((3, 3), np.uint8)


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
    ranked = sorted(things, key=lambda thing: -thing.confidence)[:_MOST_CLUSTERED]
    if len(ranked) < 2:
        return [ranked] if ranked else []
    centres, downs = np.array([thing.pose for thing in ranked], np.complex64).T
    larger, smaller = (way.outer(abs(downs), abs(downs)) for way in (np.maximum, np.minimum))
    near = (abs(centres - centres[:, None]) < apart * larger) & (larger < ratio * smaller)
    return [[ranked[member] for member in group] for group in followers(near)]


def followers(near: NDArray[np.bool_]) -> Iterator[list[int]]:
    """Groups of numbers. The first that is in none yet takes all the rest that are `near` it."""
    free = np.ones(len(near), bool)
    for number, row in enumerate(near):
        if free[number]:
            [members] = (row & free).nonzero()
            free[members] = False
            yield members.tolist() or [number]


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
    network: Network,
    pyramid: Pyramid,
    scale: float,
    heats: Mapping[Kind, float] = ALL_HEATS,
    known: Sequence[Outline] = (),
) -> Iterator[Candidate]:
    """What shows in the picture at one scale. Most things come several times over."""
    for left, top, width, height in busy_windows(pyramid, scale, known):
        window = pyramid.resized(scale)[top : top + height, left : left + width]
        [cells] = network(plain_input([_prepared(window, exposure(pyramid))]))
        corner = complex(left, top) / FinderOutput.STRIDE
        for kind, least_heat in heats.items():
            for row, column, heat in _hot_cells(cells[kind], least_heat):
                pose, to_card = _decode(kind, corner + complex(column, row), cells[:, row, column])
                pose = pose.scaled(1 / scale)
                yield Candidate(kind, pose, heat, pose.centre + to_card * pose.size, scale)


def _prepared(window: Image, gain: float) -> Image:
    lit = window if gain == 1 else cv2.convertScaleAbs(window, alpha=gain)
    below, beside = (-side % FinderOutput.MULTIPLE for side in window.shape[:2])
    return np.asarray(cv2.copyMakeBorder(lit, 0, below, 0, beside, cv2.BORDER_CONSTANT))


def _hot_cells(logits: Numbers, least_heat: float) -> Iterable[tuple[int, int, float]]:
    """Not the peaks alone: overlapping chips can be in neighbouring cells."""
    if logits.max() <= math.log(least_heat / (1 - least_heat)):
        return ()
    heat = sigmoid(logits)
    rows, columns = ((heat > least_heat) & (heat >= 0.8 * cv2.dilate(heat, _AROUND))).nonzero()
    cells = zip(rows.tolist(), columns.tolist(), heat[rows, columns].tolist())
    return sorted(cells, key=lambda cell: -cell[2])[:_MOST_CELLS]


def _decode(kind: Kind, cell: complex, output: Numbers) -> tuple[Pose, complex]:
    out, numbers = FinderOutput, output.tolist()
    centre = (cell + 0.5 + 0.5j + complex(*numbers[out.OFFSET])) * out.STRIDE - 0.5 - 0.5j
    size = out.SIZES[kind][1] * math.exp(min(max(numbers[out.GROWTH] / 2, -1), 1))
    if kind is Kind.BACK:
        angle = cmath.phase(complex(*numbers[out.AXIS])) / 2
    else:
        angle = cmath.phase(complex(*numbers[out.DOWN]))
    return Pose(centre, cmath.rect(size, angle)), complex(*numbers[out.TO_CARD])
