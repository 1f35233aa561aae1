"""Whether something has come into a view of which nothing is known but how it looked before."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.vision.crossing import Mask
from baxter_poker.vision.sighting import Image

_JIGGLE = np.ones((5, 5), np.uint8)  # pixels by which two views may be out of register
_CHANGE, _NOISE = 0.2, 10.0  # of a channel's level, and in grey levels
_SMALLEST = 12  # pixels
_FOLLOWING = 0.1  # of a slow change, in each frame
FRAMES_TO_SETTLE = 50
"""After which a thing that has come, or a gap that it has left, belongs to the background."""


class Background:
    def __init__(self, columns: int, rows: int) -> None:
        self._usual = np.zeros((rows, columns, 3), np.float32)
        self._known = np.zeros((rows, columns), bool)
        self._changed_for = np.zeros((rows, columns), int)

    def changes(self, picture: Image, seen: Mask, lasting: Mask) -> Mask:
        """Take in the next picture. A change counts only once, except where it is `lasting`."""
        pixels, judged = picture.astype(np.float32), seen & self._known
        if judged.any():  # the light, or the camera's exposure, may have changed for all alike
            self._usual *= np.median((pixels[judged] + 1) / (self._usual[judged] + 1), axis=0)
        known = self._known[..., None]
        least = cv2.erode(np.where(known, self._usual, np.float32(255)), _JIGGLE)
        most = cv2.dilate(np.where(known, self._usual, np.float32(0)), _JIGGLE)
        beyond = np.maximum((1 - _CHANGE) * least - pixels, pixels - (1 + _CHANGE) * most)
        changed = judged & (beyond.max(axis=2) > _NOISE)
        self._changed_for = np.where(seen, (self._changed_for + 1) * changed, self._changed_for)
        new = seen & (~self._known | ~lasting | (self._changed_for > FRAMES_TO_SETTLE))
        shares = np.where(new, 1, _FOLLOWING * (seen & ~changed)).astype(np.float32)
        self._usual += shares[..., None] * (pixels - self._usual)
        self._known |= seen
        return np.asarray(changed)


def holds_a_thing(changes: Mask) -> bool:
    boxes = cv2.connectedComponentsWithStats(changes.astype(np.uint8))[2]
    return bool((boxes[1:, cv2.CC_STAT_AREA] >= _SMALLEST).any())
