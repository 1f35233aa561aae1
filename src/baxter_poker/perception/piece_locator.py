"""Where a piece really lies, seen from just above it. Its size and height are known."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.goals import Vector
from baxter_poker.perception.outlines import (
    Outlines,
    best_shift,
    circles,
    edges_of,
    fits_of,
    flattened,
    rectangles,
)
from baxter_poker.table.layout import Gripper, Table

_REACH = 0.022  # well short of halfway to the next stack
_FAR_REACH = 0.04  # too far to pick from, but it tells which way a table has drifted
_HALF_WIDTH = 16  # of a piece, in cells of the flattened picture
_SAMPLES = 3  # across a cell, to average the noise away
_RIM_SCALES = np.array([0.95, 1.0, 1.05])  # the arm's height is a few millimetres out
_RING_SCALES = np.linspace(0.4, 0.8, 8)
_CARD_INSETS = (0, 1, 2)  # cells: on a pale cloth, only the pattern inside the border shows
_CARD_TURNS = range(-14, 15, 4)
_CAMERA_BEYOND_HAND = 0.015
_CUP_MARGIN = 0.001
_OPEN_FINGERS = ((-0.024, 0.007), (0.024, 0.007))  # each one's way to the side, and its radius
_RING_WEIGHT = 0.7
_LEAST_CARD_FIT, _LEAST_CHIP_FIT = 0.55, 0.48  # a clear chip with no ring has little over 0.5


class _Shape(NamedTuple):
    cell: float
    """In metres."""
    edge: Outlines
    rings: Outlines | None
    """A chip may have one of these. It tells the top chip from the rims of those beneath."""
    gripper: Gripper
    """The one that picks such a piece."""


class Locator:
    def __init__(self, table: Table) -> None:
        arms, cards = table.arms, table.cards
        for_cards, for_chips = arms.gripper(arms.card_arm), arms.gripper(arms.chip_arm)
        rims, rings = circles(_HALF_WIDTH * _RIM_SCALES), circles(_HALF_WIDTH * _RING_SCALES)
        self._chip = _Shape(table.chips.diameter / 2 / _HALF_WIDTH, rims, rings, for_chips)
        # A hovering camera sees a card's long side upright.
        corner = _HALF_WIDTH * complex(1, cards.length / cards.width)
        borders = rectangles([corner - inset * (1 + 1j) for inset in _CARD_INSETS], _CARD_TURNS)
        self._card = _Shape(cards.width / 2 / _HALF_WIDTH, borders, None, for_cards)
        self._cup_radius = arms.cup_diameter / 2 + _CUP_MARGIN

    def miss(
        self, image: Image, intrinsics: Intrinsics, expected: Vector, chip: bool
    ) -> Vector | None:
        """From `expected` to the middle of the piece, in the camera's frame; None if unsure."""
        shape, least = (self._chip, _LEAST_CHIP_FIT) if chip else (self._card, _LEAST_CARD_FIT)
        plane = np.diag([shape.cell, shape.cell, 0])
        plane[:, 2] = expected.x, expected.y, expected.z
        for metres in (_REACH, _FAR_REACH) if chip else (_REACH,):
            reach = round(metres / shape.cell)
            radius = reach + shape.edge.radius
            visible = self._past_the_gripper(expected, radius, shape)
            edges = edges_of(flattened(image, intrinsics, plane, radius, _SAMPLES)) * visible
            fits = fits_of(edges, shape.edge, reach, visible)
            if shape.rings:
                fits = fits + _RING_WEIGHT * fits_of(edges, shape.rings, reach, visible)
            if (shift := best_shift(fits, least)) is not None:
                return Vector(shift.real * shape.cell, shift.imag * shape.cell, 0)
        return None

    def _past_the_gripper(self, expected: Vector, radius: int, shape: _Shape) -> Image:
        """1 for each cell that the gripper leaves in view. It hangs straight above `expected`."""
        visible = np.ones((2 * radius + 1,) * 2, np.uint8)
        rods = [(0.0, self._cup_radius)]
        if shape.gripper.kind == "electric":
            rods += _OPEN_FINGERS
        depths = (shape.gripper.length - _CAMERA_BEYOND_HAND) * np.linspace(0.6, 1, 9)
        for (aside, thickness), nearer in product(rods, expected.z / depths):
            x = radius + round(((expected.x + aside) * nearer - expected.x) / shape.cell)
            y = radius + round(expected.y * (nearer - 1) / shape.cell)
            cv2.circle(visible, (x, y), round(thickness * nearer / shape.cell), (0,), -1)
        return visible
