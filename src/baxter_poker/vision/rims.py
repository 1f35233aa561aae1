"""A chip's rim, which is an ellipse at a slant, and unrolling the picture along it."""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from baxter_poker.vision.poses import Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.sighting import Image

RAYS = 48
RADII = np.array([0.12, 0.27, 0.4, *np.linspace(0.5, 1.13, 10), 1.22, 1.33, 1.46])
"""Where each ray is sampled: most finely near the rim, at 1, where the body shows."""

_SAMPLES = np.outer(RADII, np.exp(2j * np.pi * np.arange(RAYS) / RAYS)).ravel()
_BASIS = np.array([np.ones_like(_SAMPLES), _SAMPLES, _SAMPLES.conj()], np.complex64)
_LARGEST_RADIUS = 26
"""In pixels. A larger chip is sampled from a halved picture, so that it does not alias."""


class Rim(NamedTuple):
    """The unit circle, with each z taken to `centre + radius * z + squash * conj(z)`."""

    centre: complex
    radius: complex
    """The mean of the two half axes, pointing about along the first ray."""
    squash: complex = 0

    @property
    def pose(self) -> Pose:
        return Pose(self.centre, 2j * (abs(self.radius) + abs(self.squash)))

    def at(self, z: complex) -> complex:
        return self.centre + self.radius * z + self.squash * z.conjugate()

    def offset_of(self, point: complex) -> complex:
        """The z that is taken to `point`."""
        return self._undone(point - self.centre)

    def turned(self, angle: float) -> Rim:
        """The same ellipse, unrolled from another ray."""
        turn = complex(math.cos(angle), math.sin(angle))
        return Rim(self.centre, self.radius * turn, self.squash / turn)

    def moved(self, step: Sequence[float]) -> Rim:
        """After a shift (two numbers), a log of scale and a squash (two), in its own frame."""
        shift, scale, squash = complex(*step[:2]), math.exp(step[2]), complex(*step[3:])
        return Rim(
            self.at(shift),
            self.radius * scale + self.squash * squash.conjugate(),
            self.radius * squash + self.squash * scale,
        )

    def step_to(self, other: Rim) -> tuple[float, ...]:
        shift = self.offset_of(other.centre)
        across = self._undone(other.radius + other.squash)
        down = self._undone(1j * (other.radius - other.squash))
        radius, squash = (across - 1j * down) / 2, (across + 1j * down) / 2
        squash *= radius / abs(radius)
        return shift.real, shift.imag, math.log(abs(radius)), squash.real, squash.imag

    def _undone(self, reach: complex) -> complex:
        area = abs(self.radius) ** 2 - abs(self.squash) ** 2
        return (self.radius.conjugate() * reach - self.squash * reach.conjugate()) / area


def distances(rims: Sequence[Rim], points: ArrayLike) -> NDArray[np.float32]:
    """A row for each rim: from its centre to each point, in its own radii."""
    centre, radius, squash = np.array(rims, np.complex64).reshape(-1, 3).T[..., None]
    reach, area = np.asarray(points, np.complex64) - centre, abs(radius) ** 2 - abs(squash) ** 2
    return np.asarray(abs(radius.conj() * reach - squash * reach.conj()) / area)


def unrolled(pyramid: Pyramid, rims: Sequence[Rim]) -> Image:
    """For each rim, a picture with a row for each of `RADII` and a column for each ray.

    Turning a chip only rolls its columns, so a network needs few examples of each design.
    """
    terms = np.array(rims, np.complex64)
    levels = np.ceil(np.log2(abs(terms[:, 1]) / _LARGEST_RADIUS)).clip(0).astype(int)
    pictures = np.empty((len(rims), _SAMPLES.size, 3), np.uint8)
    for level in set(levels.tolist()):
        these = levels == level
        pictures[these] = pyramid.sampled(terms[these] @ _BASIS, 0.5**level)
    return pictures.reshape(len(rims), len(RADII), RAYS, 3)
