"""Where a thing lies in a picture, and cutting it out upright.

Points are complex numbers, x + iy with y downwards, so that turning and scaling is multiplying.
"""

from __future__ import annotations

import cmath
import math
from enum import IntEnum
from typing import NamedTuple, Sequence

import cv2
import numpy as np

from baxter_poker.vision.sighting import Image, Point


class Kind(IntEnum):
    INDEX = 0
    """A card's corner index: the rank, with the suit under it."""
    BACK = 1
    CHIP = 2


class Pose(NamedTuple):
    centre: complex
    down: complex
    """From the thing's top to its bottom. For a chip, any diameter."""

    @property
    def size(self) -> float:
        return abs(self.down)

    def at(self, offset: complex) -> complex:
        """The point that is `offset` sizes to the thing's own right and down."""
        return self.centre - 1j * self.down * offset

    def offset_of(self, point: complex) -> complex:
        return (point - self.centre) / (-1j * self.down)

    def moved(self, step: Sequence[float]) -> Pose:
        """After a step of right, down, log of scale, and turn, all in the thing's own frame."""
        right, down, growth, turn = step
        return Pose(self.at(complex(right, down)), self.down * cmath.exp(complex(growth, turn)))

    def step_to(self, other: Pose) -> tuple[float, float, float, float]:
        shift, change = self.offset_of(other.centre), cmath.log(other.down / self.down)
        return shift.real, shift.imag, change.real, change.imag

    def scaled(self, factor: float) -> Pose:
        """The same place in the picture resized. A pixel's centre is half a pixel from its edge."""
        half = 0.5 + 0.5j
        return Pose((self.centre + half) * factor - half, self.down * factor)


class Window(NamedTuple):
    """The crop that a network is shown, and how tall the thing is in it, in pixels."""

    width: int
    height: int
    size: int

    def level(self, pose: Pose) -> int:
        """How many times to halve a picture before cutting, so that the crop does not alias."""
        return max(math.ceil(math.log2(pose.size / (1.6 * self.size))), 0)

    def cut(self, image: Image, pose: Pose) -> Image:
        across = -1j * pose.down / self.size
        origin = pose.centre - across * complex(self.width - 1, self.height - 1) / 2
        to_image = np.array(
            [[across.real, -across.imag, origin.real], [across.imag, across.real, origin.imag]]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        shape = self.width, self.height
        return np.asarray(cv2.warpAffine(image, to_image, shape, None, flags, cv2.BORDER_REPLICATE))


INDEX_MARGIN = 0.75
"""From an index's centre to the top of its card, in sizes of the index."""
INDEX_WINDOW = Window(40, 48, 34)
PIECE_WINDOW = Window(40, 40, 30)
"""For chips and backs."""


def as_point(place: complex) -> Point:
    return float(place.real), float(place.imag)


def card_outline(card: Pose) -> tuple[Point, ...]:
    """The corners of a card of the usual shape, clockwise from its top left."""
    corners = (-0.35 - 0.5j, 0.35 - 0.5j, 0.35 + 0.5j, -0.35 + 0.5j)
    return tuple(as_point(card.at(corner)) for corner in corners)
