"""Baxter's side of the table, as if seen from straight above."""

from __future__ import annotations

from typing import Tuple

import cv2
import numpy as np

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image, inverse
from baxter_poker.table.layout import Point, Surface, Table
from baxter_poker.vision.crossing import Mask

CELL = 0.00125
"""Metres of table for each pixel."""
TRAY = (0.056, 0.076)
"""How far in x and y from the person's betting spot anything is taken for part of a bet."""

Window = Tuple[slice, slice]

_BORDER = 0.1


class Plan:
    """Columns run along x, and rows along y."""

    def __init__(self, table: Table) -> None:
        places = np.array([(spot.x, spot.y) for spot in table.marked_spots().values()])
        self._corner, self._z = places.min(axis=0) - _BORDER, table.surface.z
        self.size = self.pixel(places.max(axis=0) + _BORDER)

    def pixel(self, at: Point | Array) -> tuple[int, int]:
        x, y = (np.subtract(at, self._corner) / CELL).round()
        return int(x), int(y)

    def around(self, at: Point, deep: float, wide: float) -> Window:
        """So far each way from a place, in x and in y."""
        (x, y), dx, dy = self.pixel(at), round(deep / CELL), round(wide / CELL)
        return slice(max(y - dy, 0), y + dy + 1), slice(max(x - dx, 0), x + dx + 1)

    def nothing(self) -> Mask:
        return np.zeros(self.size[::-1], bool)

    def within(self, surface: Surface, margin: float) -> Mask:
        """The table's top, less a margin all round."""
        spans, mask = np.array([surface.x, surface.y]), self.nothing()
        mask[self.around(tuple(spans.mean(axis=1)), *np.ptp(spans, axis=1) / 2 - margin)] = True
        return mask

    def flattened(self, image: Image, intrinsics: Intrinsics, camera: Array) -> tuple[Image, Mask]:
        """A frame as a plan, and which of its pixels the frame reaches."""
        x, y = self._corner
        to_base = np.array([[CELL, 0, x], [0, CELL, y], [0, 0, self._z], [0, 0, 1]])
        to_plan = np.linalg.inv(inverse(camera)[:3] @ to_base)
        whole, fraction = cv2.initUndistortRectifyMap(
            *intrinsics, to_plan, np.eye(3), self.size, cv2.CV_16SC2
        )
        seen = cv2.inRange(whole, np.zeros(2), np.array(image.shape[1::-1]) - 2.0) > 0
        flat = cv2.remap(image, whole, fraction, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(flat, np.uint8), seen
