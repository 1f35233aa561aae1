"""Whether something reaches over a line on bare cloth, from one picture of the strip around it.

Nothing is known beforehand of the hand, the cloth or the light. Whatever most of the strip looks
like is cloth, and a hand is anything else that is long enough and ends on the wrong side.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.vision.sighting import Image

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]

CELL = 0.005
"""Metres of table for each pixel of a strip."""
ROWS = 20
"""A strip's rows run along the line, which lies between the middle two. Row 0 is Baxter's side."""

_LAST_ROW_OVER = ROWS // 2 - 3  # blur may join the line to a card that lies beside it
_FEWEST_OVER = 4  # pixels; less than a fingertip
_SHORTEST = 7  # rows; longer than a tape along the line is wide
_CLOTH_WINDOW = 120  # columns over which the cloth is taken to look alike
_WINDOWS = 4
_LEAST_SEEN = 0.5
_DARKEST, _BRIGHTEST = 25, 245  # grey levels of the cloth's strongest channel
_SHADE, _GLARE = 0.5, 1.5  # times the cloth's brightness
_TINT = 0.13  # radians from the cloth's colour
_STEP = 0.11  # of the cloth's brightness, between a pixel's two neighbours
_NOISE_FLOOR = 6.0  # grey levels
_LEAST_CONTRAST = 12


class Crossing(NamedTuple):
    intruder: Mask
    """The pixels of whatever reaches over the line."""
    blind: bool


def find_crossing(strip: Image, seen: Mask) -> Crossing:
    """`seen` is false where the strip is out of the picture or behind something that belongs."""
    if seen[_LAST_ROW_OVER].mean() < _LEAST_SEEN:
        return Crossing(np.zeros_like(seen), blind=True)
    pixels = np.asarray(cv2.blur(strip.astype(np.float32), (1, 3)), np.float32)
    cloth = _cloth(pixels, seen)
    level = np.maximum(np.linalg.norm(cloth, axis=1), 1)
    brightness = np.einsum("rck,ck->rc", pixels, cloth / level[:, None])
    tint = np.sqrt(np.maximum(np.einsum("rck,rck->rc", pixels, pixels) - brightness**2, 0))
    foreign = tint > np.maximum(_TINT * brightness, 1.5 * _NOISE_FLOOR)
    foreign |= (brightness < _SHADE * level) | (brightness > _GLARE * level)
    suspect = _long(foreign & seen) | _outlines(brightness, level, seen)
    strongest = cloth.max(axis=1)
    legible = seen[_LAST_ROW_OVER] & (strongest > _DARKEST) & (strongest < _BRIGHTEST)
    if legible.mean() < _LEAST_SEEN:
        return Crossing(np.zeros_like(seen), blind=True)
    return Crossing(_reaching_over(suspect), blind=False)


def is_featureless(image: Image) -> bool:
    """True of a covered lens, even when light comes through the cover."""
    thumbnail = cv2.resize(image, (80, 50), interpolation=cv2.INTER_AREA)
    contrast = cv2.morphologyEx(thumbnail, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return bool((contrast > _LEAST_CONTRAST).mean() < 0.005)


def _cloth(pixels: Floats, seen: Mask) -> Floats:
    """A colour for each column: a broad running median, since light varies along a table.

    It is taken from Baxter's side of the line, where nothing should lie.
    """
    visible = np.flatnonzero(seen[_LAST_ROW_OVER])
    # Windows count visible columns, so that a hand beside a hidden stretch is still outvoted.
    width = min(_CLOTH_WINDOW, len(visible))
    starts = (len(visible) - width) * np.arange(_WINDOWS) // (_WINDOWS - 1)
    windows = visible[starts[:, None] + np.arange(width)]
    samples = pixels[: _LAST_ROW_OVER + 1 : _LAST_ROW_OVER // 2, windows].swapaxes(0, 1)
    ranked = np.sort(samples.reshape(_WINDOWS, -1, 3), axis=1)
    colours, middles = ranked[:, ranked.shape[1] // 2], windows[:, width // 2]
    columns = np.arange(seen.shape[1])
    return np.column_stack([np.interp(columns, middles, c) for c in colours.T]).astype(np.float32)


def _long(mask: Mask) -> Mask:
    """Without the line itself, and without pieces that only graze the strip."""
    opened = cv2.morphologyEx(
        mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((_SHORTEST, 1), np.uint8), borderValue=(0,)
    )
    return np.asarray(opened > 0)


def _outlines(brightness: Floats, level: Floats, seen: Mask) -> Mask:
    """Sharp steps along the strip. A sleeve of the cloth's colour has them; a soft shadow none."""
    steps = np.zeros_like(brightness)
    steps[:, 1:-1] = np.abs(brightness[:, 2:] - brightness[:, :-2]) * seen[:, 2:] * seen[:, :-2]
    return np.asarray(steps > np.maximum(_STEP * level, _NOISE_FLOOR))


def _reaching_over(suspect: Mask) -> Mask:
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(suspect.astype(np.uint8))
    over = np.bincount(labels[: _LAST_ROW_OVER + 1].ravel(), minlength=count)
    reaching = (over >= _FEWEST_OVER) & (boxes[:, cv2.CC_STAT_HEIGHT] >= _SHORTEST)
    reaching[0] = False  # the background
    return np.asarray(reaching[labels])
