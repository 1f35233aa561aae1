"""A table seen at a slant, on which things are laid, keeping track of what covers what."""

from __future__ import annotations

import cmath
import math
from functools import partial
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.jit import compiled
from baxter_poker.training.vision.paint import Colour, Pixels
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.rims import Rim

DECOY = -1
"""The label of a place that looks like its kind, and is not."""
MISTAKE = -2
"""As `DECOY`, for a place that did deceive the finder."""

_GRID = np.array([complex(x, y) for x in (-1, 0, 1) for y in (-1, -0.5, 0, 0.5, 1)])
_PROBES = {  # points in each part that has to be in view, in units of the thing's size
    Kind.INDEX: [_GRID.real * 0.13 + 1j * (_GRID.imag * 0.22 + y) for y in (-0.23, 0.28)],
    Kind.BACK: [_GRID.real * 0.28 + 0.42j * _GRID.imag],
    Kind.CHIP: [0.47 * np.sqrt(np.linspace(0.05, 1, 40)) * np.exp(2.4j * np.arange(40))],
}


class Mark(NamedTuple):
    """The truth about one thing in a scene."""

    kind: Kind
    label: int
    """A card for an index, a class of `PIECES` for a chip or a back, or else below zero."""
    pose: Pose
    visible: float = 1
    """The share of it that is in view."""
    card_centre: complex = 0
    """For an index; not a number where it is unknown."""
    body: Colour = (0, 0, 0)
    """A chip's colour in white light."""
    squash: complex = 0
    """Of a chip's rim, for a radius of 1."""
    colour: int = 0
    """A chip's, of `CHIP_COLOURS`."""
    drop: complex = 0
    """From a chip's face to its underside; nothing where that is not known."""
    edge: float = 0
    """The share of a chip's edge that is in view."""
    above: int = 0
    beneath: int = 0
    """The chips of its stack that are over it and under it."""

    @property
    def rim(self) -> Rim:
        radius = self.pose.size / 2 / (1 + abs(self.squash))
        return Rim(self.pose.centre, radius, radius * self.squash)

    def is_at(self, pose: Pose) -> bool:
        """Whether an inspector, shown this pose, should see this thing."""
        right, down, growth, turn = self.pose.step_to(pose)
        if self.kind is Kind.INDEX:
            return math.hypot(right, down) < 0.35 and abs(growth) < 0.6 and abs(turn) < 0.9
        return math.hypot(right, down) < 0.25 and abs(growth) < 0.35


class Placing(NamedTuple):
    """Where a picture went."""

    to_scene: NDArray[np.float64]
    layer: int

    def points(self, points: Pixels) -> Pixels:
        pairs = points.astype(np.complex128).view(np.float64).reshape(1, -1, 2)
        return cv2.perspectiveTransform(pairs, self.to_scene).view(np.complex128).ravel()


class Stage:
    def __init__(self, rng: Random, table: Pixels, flattest: float) -> None:
        self.picture = np.ascontiguousarray(table)
        self.side = len(table)
        self._layers = np.zeros(table.shape[:2], np.int16)
        self._laid = 0
        self._marks: list[tuple[Mark, int, list[Pixels]]] = []
        squash = 1 if rng.random() < 0.3 else rng.triangular(flattest, 1, 1)
        towards = cmath.rect(1, rng.uniform(0, 2 * np.pi))
        self.rise = towards * (1 - squash**2) ** 0.5
        """Where a point appears, a pixel above the table."""
        axis, middle = np.array([towards.real, towards.imag]), np.full(2, self.side / 2)
        slant = np.eye(3)
        slant[:2, :2] -= (1 - squash) * np.outer(axis, axis)
        slant[2, :2] = axis * (1 - squash) * rng.uniform(0, 0.5) / self.side
        self._view = _shift(middle) @ slant @ _shift(-middle)
        self._sun = complex(rng.gauss(0, 1), rng.gauss(0, 1))
        self._shadow = rng.uniform(0.05, 0.6)

    def lay(
        self, picture: Pixels, mask: Pixels, centre: complex, turn: complex, height: float = 0.7
    ) -> Placing:
        """Put a picture down, turned and scaled by `turn`. Its shadow grows with `height`."""
        rows, columns = mask.shape
        spin = np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])
        to_table = _shift([centre.real, centre.imag]) @ spin @ _shift([-columns / 2, -rows / 2])
        self._laid += 1
        placing = Placing(self._view @ to_table, self._laid)
        corners = placing.points(np.array([0, columns, rows * 1j, complex(columns, rows)]))
        pad = 2 + round(3 * height)
        left, top = (max(int(axis.min()) - pad, 0) for axis in (corners.real, corners.imag))
        right, bottom = (
            min(int(axis.max()) + pad, self.side) for axis in (corners.real, corners.imag)
        )
        if right > left and bottom > top:
            move, size = _shift([-left, -top]) @ placing.to_scene, (right - left, bottom - top)
            sprite = cv2.warpPerspective(cv2.merge([picture, mask]), move, size)
            fall = self._sun * height
            cast = np.array([[1, 0, fall.real], [0, 1, fall.imag]])
            spread = 2 * round(height) + 1
            shadow = cv2.blur(cv2.warpAffine(sprite[..., 3], cast, size), (spread, spread))
            _overlay(
                self.picture, self._layers, sprite, shadow, self._shadow, left, top, self._laid
            )
        return placing

    def mark(self, placing: Placing, mark: Mark) -> None:
        """Record a mark whose places are those of the picture that was laid."""
        pose = mark.pose
        ends = [pose.centre, pose.at(-0.5j), pose.at(0.5j), pose.at(-0.5), pose.at(0.5)]
        centre, top, bottom, left, right, card = placing.points(np.array([*ends, mark.card_centre]))
        if not all(-8 < at < self.side + 8 for at in (centre.real, centre.imag)):
            return
        down = bottom - top
        if mark.kind is Kind.CHIP:
            radius, squash = (right - left - 1j * down) / 4, (right - left + 1j * down) / 4
            down *= 2 * (abs(radius) + abs(squash)) / abs(down)  # the long axis of its ellipse
            mark = mark._replace(squash=squash / radius.conjugate())
        probes = [
            placing.points(pose.centre - 1j * pose.down * part) for part in _PROBES[mark.kind]
        ]
        known = cmath.isfinite(mark.card_centre)
        placed = mark._replace(pose=Pose(centre, down), card_centre=card if known else cmath.nan)
        self._marks.append((placed, placing.layer, probes))

    def marks(self) -> list[Mark]:
        """Everything that was marked and lies in the frame, now that all is laid."""
        return [
            mark._replace(
                visible=min(mark.visible, *(_in_view(self._layers, part, layer) for part in probes))
            )
            for mark, layer, probes in self._marks
        ]


@compiled
def _in_view(layers: Pixels, points: Pixels, layer: int) -> float:
    seen = 0
    for point in points:
        x, y = round(point.real), round(point.imag)
        seen += min(x, y) >= 0 and max(x, y) < len(layers) and layers[y, x] <= layer
    return seen / len(points)


def _shift(by: Pixels | list[float]) -> NDArray[np.float64]:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1.0]])


@partial(compiled, fastmath=True)
def _overlay(
    canvas: Pixels,
    layers: Pixels,
    sprite: Pixels,
    shadow: Pixels,
    darkness: float,
    left: int,
    top: int,
    layer: int,
) -> None:
    for y in range(sprite.shape[0]):
        for x in range(sprite.shape[1]):
            if not sprite[y, x, 3] and not shadow[y, x]:
                continue
            share = sprite[y, x, 3] / 255
            kept = (1 - share) * (1 - darkness * shadow[y, x] / 255)
            for channel in range(3):
                under = canvas[top + y, left + x, channel]
                canvas[top + y, left + x, channel] = share * sprite[y, x, channel] + kept * under
            if share > 0.5:
                layers[top + y, left + x] = layer
