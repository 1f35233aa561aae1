"""A picture at every size that is asked of it."""

from __future__ import annotations

from typing import Sequence

import cv2
import numpy as np

from baxter_poker.vision.poses import Pose, Window
from baxter_poker.vision.sighting import Image


class Pyramid:
    def __init__(self, image: Image) -> None:
        self.height, self.width = image.shape[:2]
        self._levels = [image]

    def crops(self, window: Window, poses: Sequence[Pose]) -> list[Image]:
        """Each cut from the finest level that suits it, however coarsely it was found."""
        levels = map(window.level, poses)
        return [window.cut(self._level(n), pose.scaled(0.5**n)) for n, pose in zip(levels, poses)]

    def resized(self, scale: float) -> Image:
        level = max(int(-np.log2(scale)), 0)
        return _resized(self._level(level), scale * 2**level)

    def _level(self, number: int) -> Image:
        while len(self._levels) <= number:
            self._levels.append(_resized(self._levels[-1], 0.5))
        return self._levels[number]


def _resized(image: Image, scale: float) -> Image:
    if scale == 1 or min(image.shape[:2]) < 2:
        return image
    return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR))
