"""Where a piece really lies, seen from just above it.

The piece's size and height are known, so its outline is slid over the picture to where the most
edges run along it. Colours play no part, and a pattern's edges, running all ways, cancel out.
"""

from __future__ import annotations

import math
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from baxter_poker.robot.geometry import Array, Image
from baxter_poker.robot.goals import Place
from baxter_poker.robot.lens import Lens
from baxter_poker.table.layout import Gripper, Table, other

UNSURE = Place(0, 0, 0)

_REACH = 0.022  # well short of halfway to the next stack
_CELLS_ACROSS = 32  # a piece's width, in the flattened picture
_POINTS = 48  # on an outline
_RIM_SCALES = (0.95, 1.0, 1.05)  # the arm's height is a few millimetres out
_RING_SCALES = np.linspace(0.4, 0.8, 8)
_CARD_INSETS = (0, 1, 2)  # cells: on a pale cloth, only the pattern inside the border shows
_CARD_TURNS = np.radians(np.arange(-14, 15, 4))
_CAMERA_BEYOND_HAND = 0.015
_CUP_MARGIN = 0.001
_OPEN_FINGERS = ((-0.024, 0.007), (0.024, 0.007))  # each one's way to the side, and its radius
_FAINTEST_EDGE = 4.0  # grey levels
_RING_WEIGHT = 0.7
_LEAST_FIT = 0.55


class _Outlines(NamedTuple):
    """The ways in which one line on a piece may appear, in cells from its middle."""

    points: Array
    """(ways, points), each as x + iy."""
    normals: Array
    """For each point. Its angle is doubled, so that light on dark is the same as dark on light."""


class _Shape(NamedTuple):
    cell: float
    """In metres."""
    edge: _Outlines
    rings: _Outlines | None
    """A chip may have one of these. It tells the top chip from the rims of those beneath."""
    gripper: Gripper
    """The one that picks such a piece."""


class Locator:
    def __init__(self, table: Table) -> None:
        arms, cards = table.arms, table.cards
        for_cards, for_chips = arms.gripper(arms.card_arm), arms.gripper(other(arms.card_arm))
        chip_cell, card_cell = table.chips.diameter / _CELLS_ACROSS, cards.width / _CELLS_ACROSS
        self._chip = _Shape(chip_cell, _circles(_RIM_SCALES), _circles(_RING_SCALES), for_chips)
        self._card = _Shape(card_cell, _rectangles(cards.length / cards.width), None, for_cards)
        self._cup_radius = arms.cup_diameter / 2 + _CUP_MARGIN

    def miss(self, image: Image, lens: Lens, expected: Place, chip: bool) -> Place:
        """From `expected` to the middle of the piece, in the camera's frame; zero if unsure."""
        shape = self._chip if chip else self._card
        reach = round(_REACH / shape.cell)
        radius = reach + math.ceil(np.abs(shape.edge.points.view(float)).max())
        visible = self._past_the_gripper(expected, radius, shape)
        edges = _edges(_flattened(image, lens, expected, radius, shape.cell)) * visible
        fits = _fits(edges, visible, shape.edge, reach)
        if shape.rings:
            fits = fits + _RING_WEIGHT * _fits(edges, visible, shape.rings, reach)
        row, column = map(int, np.unravel_index(fits.argmax(), fits.shape))
        if fits[row, column] < _LEAST_FIT or {row, column} & {0, 2 * reach}:
            return UNSURE
        x = column + _peak(*fits[row, column - 1 : column + 2]) - reach
        y = row + _peak(*fits[row - 1 : row + 2, column]) - reach
        return Place(x * shape.cell, y * shape.cell, 0)

    def _past_the_gripper(self, expected: Place, radius: int, shape: _Shape) -> Image:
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


def _circles(scales: tuple[float, ...] | Array) -> _Outlines:
    around = np.exp(1j * np.linspace(0, math.tau, _POINTS, endpoint=False))
    points = np.outer(scales, around) * _CELLS_ACROSS / 2
    return _Outlines(points, np.broadcast_to(around**2, points.shape))


def _rectangles(length_to_width: float) -> _Outlines:
    """A hovering camera sees a card's long side upright."""
    along, points, normals = np.linspace(-0.85, 0.85, _POINTS // 4), [], []
    for inset in _CARD_INSETS:
        x, y = _CELLS_ACROSS / 2 - inset, 1j * (_CELLS_ACROSS / 2 * length_to_width - inset)
        sides = np.concatenate([x + along * y, along * y - x, along * x + y, along * x - y])
        for turn in np.exp(1j * _CARD_TURNS):
            points.append(sides * turn)
            normals.append(np.repeat([1, -1], _POINTS // 2) * turn**2)
    return _Outlines(np.array(points), np.array(normals))


def _flattened(image: Image, lens: Lens, middle: Place, radius: int, cell: float) -> Array:
    """The plane of the piece without the lens's distortion, `radius` cells each way."""
    fine, size = 3, 2 * radius + 1  # several samples to a cell, to average the noise away
    focal, centre = middle.z / cell * fine, (size * fine - 1) / 2
    ideal = np.diag([focal, focal, 1.0])
    ideal[:2, 2] = centre - np.array([middle.x, middle.y]) / cell * fine
    maps = cv2.initUndistortRectifyMap(
        lens.matrix, lens.distortion, np.eye(3), ideal, (size * fine,) * 2, cv2.CV_16SC2
    )
    flat = cv2.remap(image, maps[0], maps[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(flat, (size, size), interpolation=cv2.INTER_AREA), np.float32)


def _edges(picture: Array) -> Array:
    """Each cell's edge as a doubled normal, of length near 1 if it is the strongest thereabouts."""
    dx, dy = (cv2.Sobel(picture, -1, x, y, scale=0.25) for x, y in ((1, 0), (0, 1)))
    edges = ((dx + 1j * dy) ** 2).sum(axis=2)
    strongest = cv2.dilate(np.abs(edges), np.ones((3, 3), np.uint8))
    return np.asarray(edges / (strongest + _FAINTEST_EDGE**2), np.complex64)


def _fits(edges: Array, visible: Image, outlines: _Outlines, reach: int) -> Array:
    """For each shift, up to 1: how well the edges follow what is in view of the best outline."""
    shifts = (2 * reach + 1, 2 * reach + 1)
    cells = np.round(outlines.points) + (len(edges) // 2 - reach) * (1 + 1j)
    at = cells.imag.astype(int), cells.real.astype(int)
    under = sliding_window_view(edges, shifts)[at].reshape(*cells.shape, -1)
    agreement = (outlines.normals.conj().astype(np.complex64)[:, None] @ under).real
    in_view = sliding_window_view(visible, shifts)[at].sum(axis=1, dtype=np.uint8)
    # A short arc fits anywhere, so it cannot earn full marks.
    fits = agreement.reshape(in_view.shape) / np.maximum(in_view, _POINTS * 2 // 3)
    return np.asarray(fits.max(axis=0))


def _peak(before: float, highest: float, after: float) -> float:
    """How far from the middle one of three samples their parabola peaks."""
    return float((after - before) / (2 * (2 * highest - before - after) + 1e-6))
