"""Whether something has come into a view of which nothing is known but how it looked before."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.vision.contrast import Floats, Mask
from baxter_poker.vision.sighting import Image

_JIGGLE = np.ones((5, 5), np.uint8)  # pixels by which two views may be out of register
_CHANGE, _SHARP_CHANGE = 0.2, 0.08  # of a channel's level
_TIMES_THE_JITTER, _LEAST_JITTER, _MOST_JITTER = 5, 0.6, 2.0  # a pixel's usual miss, in grey levels
_DEEPEST_SHADOW, _PENUMBRA = 0.5, (7, 7)  # of the light; pixels
_SMALLEST, _FEWEST_SHARP = 12, 3  # pixels
_FOLLOWING = 0.1  # of a slow change, in each frame
FRAMES_TO_SETTLE = 50
"""After which a thing that has come, or a gap that it has left, belongs to the background."""


class Background:
    def __init__(self, columns: int, rows: int) -> None:
        self._usual = np.zeros((rows, columns, 3), np.float32)
        self._known = np.zeros((rows, columns), bool)
        self._changed_for = np.zeros((rows, columns), int)

    def changes(self, picture: Image, seen: Mask) -> Mask:
        """What differs from before, other than by the light, the exposure or a soft shadow."""
        pixels, judged = picture.astype(np.float32), seen & self._known
        if not judged.any():
            return np.zeros_like(seen)
        self._usual *= np.median((pixels[judged] + 1) / (self._usual[judged] + 1), axis=0)
        jitter = np.median(np.abs(pixels - self._usual)[judged])
        noise = _TIMES_THE_JITTER * np.clip(jitter, _LEAST_JITTER, _MOST_JITTER)
        known = self._known[..., None]
        least = cv2.erode(np.where(known, self._usual, np.float32(255)), _JIGGLE)
        most = cv2.dilate(np.where(known, self._usual, np.float32(0)), _JIGGLE)
        beyond = np.maximum((1 - _CHANGE) * least - pixels, pixels - (1 + _CHANGE) * most)
        changed = np.asarray(judged & (beyond.max(axis=2) > noise))
        if not changed.any():
            return changed
        shaded = self._usual * self._light(pixels, judged)
        sharp = changed & ((np.abs(pixels - shaded) - _SHARP_CHANGE * shaded).max(axis=2) > noise)
        count, labels = cv2.connectedComponents(changed.astype(np.uint8))
        things = np.bincount(labels[sharp], minlength=count) >= _FEWEST_SHARP
        return np.asarray(changed & things[labels])

    def take_in(self, picture: Image, seen: Mask, changes: Mask, lasting: Mask) -> None:
        """A change belongs to the background at once, except where it is `lasting`."""
        self._changed_for = np.where(seen, (self._changed_for + 1) * changes, self._changed_for)
        settled = changes & (~lasting | (self._changed_for > FRAMES_TO_SETTLE))
        new = seen & (~self._known | settled)
        shares = np.where(new, 1, _FOLLOWING * (seen & ~changes)).astype(np.float32)
        self._usual += shares[..., None] * (picture - self._usual)
        self._known |= seen

    def _light(self, pixels: Floats, judged: Mask) -> Floats:
        """Round about each pixel, against how it was."""
        now, before = (
            cv2.blur(p.sum(axis=2) * judged, _PENUMBRA) + 1 for p in (pixels, self._usual)
        )
        return np.asarray(np.clip(now / before, _DEEPEST_SHADOW, 1 / _DEEPEST_SHADOW)[..., None])


def holds_a_thing(changes: Mask) -> bool:
    boxes = cv2.connectedComponentsWithStats(changes.astype(np.uint8))[2]
    return bool((boxes[1:, cv2.CC_STAT_AREA] >= _SMALLEST).any())
