"""The side of a stack, unrolled so that each chip's edge is a level band."""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import Rim
from baxter_poker.vision.sighting import Image

ROWS_PER_CHIP = 4
ROWS_ABOVE = 6
"""Of the top chip's face, so that its edge is in view though the rim be a little out."""
COLUMNS = 24

_THICKNESS = 0.168
"""In radii: 3.3 mm, on a chip 39 mm across."""
_LEAST_SLANT = 0.45
"""Nearer to overhead, the rim's shape no longer tells how much of the side shows."""
_ACROSS = np.linspace(-1.3, 1.3, 2 * COLUMNS)
_FRONT = np.sqrt((1 - _ACROSS**2).clip(0)) + 1j * _ACROSS
_LONGEST_ROW = 1.7
"""In pixels. A larger stack is sampled from a halved picture, so that it does not alias."""


class Side(NamedTuple):
    rim: Rim
    """The top chip's, with its first ray pointing down the stack."""

    @classmethod
    def under(cls, rim: Rim, down: complex) -> Side:
        return cls(rim.turned(cmath.phase(rim.offset_of(rim.centre + down))))

    @property
    def pitch(self) -> float:
        """The height of a chip of the usual thickness, in the rim's own frame."""
        radius, squash = abs(self.rim.radius), abs(self.rim.squash)
        slant = max(2 * math.sqrt(radius * squash) / (radius + squash), _LEAST_SLANT)
        return _THICKNESS * slant * (radius + squash) / abs(self.rim.radius + self.rim.squash)

    def depths(self, rows: int) -> NDArray[np.float64]:
        """How far each row is below the rim, in the rim's own frame."""
        return (np.arange(rows) - ROWS_ABOVE) * (self.pitch / ROWS_PER_CHIP)

    def unrolled(self, pyramid: Pyramid, rows: int) -> Image:
        row = abs(self.rim.radius + self.rim.squash) * self.pitch / ROWS_PER_CHIP
        scale = 0.5 ** max(math.ceil(math.log2(row / _LONGEST_ROW)), 0)
        places = self.depths(rows)[:, None] + _FRONT
        points = self.rim.centre + self.rim.radius * places + self.rim.squash * places.conj()
        wide = pyramid.sampled(points, scale)
        return np.asarray(cv2.resize(wide, (COLUMNS, rows), interpolation=cv2.INTER_AREA))
