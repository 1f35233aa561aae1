"""A camera's calibration, as `camera_info` gives it."""

from __future__ import annotations

from typing import NamedTuple, Optional, Tuple

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array, Image
from baxter_poker.table.layout import CameraCorrection


class Intrinsics(NamedTuple):
    matrix: Array
    """For the pixels that are delivered, so with any crop's offset taken off its centre."""
    distortion: Array

    def shrunk(self, times: int) -> Intrinsics:
        """For the same picture with its sides divided by `times`."""
        matrix = self.matrix.copy()
        matrix[:2, 2] += 0.5
        matrix[:2] /= times
        matrix[:2, 2] -= 0.5
        return Intrinsics(matrix, self.distortion)

    def corrected(self, camera: CameraCorrection | None) -> Intrinsics:
        if camera is None:
            return self
        (x, y), zoom = camera.centre, camera.zoom
        return Intrinsics(self.matrix @ [[zoom, 0, x], [0, zoom, y], [0, 0, 1]], self.distortion)

    def project(self, points: Array) -> Array:
        """Pixels for points in the camera's frame."""
        still = np.zeros(3)
        pixels, _ = cv2.projectPoints(points, still, still, self.matrix, self.distortion)
        return np.asarray(pixels, float).reshape(-1, 2)


Frame = Optional[Tuple[Image, Intrinsics]]
"""None if the camera gave none."""
