"""A hand on a table of two colours, such as a chequered one, whose edges tell nothing."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.vision.contrast import Mask
from baxter_poker.vision.sighting import Image

_TABLES_SHARE = 0.7  # of the strip, at least
_FAINTEST, _TIMES_THE_USUAL = 0.07, 2.5  # of the paler colour; of the table's own misses
_FINGERS = np.ones((5, 5), np.uint8)


def off_the_pattern(strip: Image, seen: Mask) -> Mask:
    """Patches that are no blend of the two colours."""
    pixels, table = strip.astype(np.float32), seen
    for _ in range(3):
        middle = pixels[table].mean(axis=0)
        axis = np.linalg.eigh(np.cov(pixels[table].T))[1][:, -1]
        misses = np.linalg.norm(np.cross(pixels - middle, axis), axis=2)
        usual = np.quantile(misses[seen], _TABLES_SHARE)
        table = seen & (misses <= usual)
    pale = np.quantile(pixels[seen].max(axis=1), 0.9)
    foreign = seen & (misses > max(_FAINTEST * pale, _TIMES_THE_USUAL * usual))
    return np.asarray(cv2.morphologyEx(foreign.astype(np.uint8), cv2.MORPH_OPEN, _FINGERS) > 0)
