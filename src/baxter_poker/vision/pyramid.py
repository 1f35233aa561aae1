"""A picture at every size that is asked of it."""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.vision.light import balanced, gains
from baxter_poker.vision.poses import Pose, Window
from baxter_poker.vision.sighting import Image


class Pyramid:
    def __init__(self, image: Image) -> None:
        self.height, self.width = image.shape[:2]
        self._sizes: dict[float, Image] = {1: image}
        self._gains: Sequence[float] | None = None

    def in_white_light(self) -> Pyramid:
        """The same, but what is `sampled` is balanced: that is far less than the whole picture."""
        twin = copy(self)
        twin._gains = gains(self._sizes[1])
        return twin

    @cached_property
    def brightest(self) -> float:
        """Apart from a glint or two."""
        step = max(8, min(self.height, self.width) // 64)
        levels = self._sizes[1][::step, ::step].ravel()
        return float(np.searchsorted(np.bincount(levels).cumsum(), 0.998 * len(levels)))

    def crops(self, window: Window, poses: Sequence[Pose]) -> list[Image]:
        """Each cut from the finest level that suits it, however coarsely it was found."""
        scales = (0.5 ** window.level(pose) for pose in poses)
        return [window.cut(self.resized(s), pose.scaled(s)) for s, pose in zip(scales, poses)]

    def sampled(self, points: NDArray[np.complex64], scale: float) -> Image:
        """The colours at rows and columns of points, taken from the picture at that `scale`."""
        half = 0.5 + 0.5j
        pairs = ((points + half) * scale - half).astype(np.complex64, order="C").view(np.float32)
        colours = cv2.remap(
            self.resized(scale),
            pairs.reshape(*points.shape, 2),
            np.empty(0, np.float32),
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        ).astype(np.uint8, copy=False)
        return colours if self._gains is None else balanced(colours, self._gains)

    def resized(self, scale: float) -> Image:
        if scale not in self._sizes:
            level = 0.5 ** max(int(np.ceil(-np.log2(scale))) - 1, 0)  # the next halving above it
            self._sizes[scale] = _resized(self.resized(level), scale / level)
        return self._sizes[scale]


def _resized(image: Image, scale: float) -> Image:
    if min(image.shape[:2]) < 2:
        return image
    return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR))
