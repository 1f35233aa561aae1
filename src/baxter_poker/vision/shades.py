"""Naming the chips of one picture together, since a set has one shade of each colour."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import ArrayLike

from baxter_poker.vision.finder import followers
from baxter_poker.vision.networks import Numbers

_SAME, _DIFFERENT = 9.0, 18.0
"""In CIELAB: within the first, two chips are of one colour, and beyond the second of two."""
_UNSTEADY = 0.4
"""The weight of lightness and of saturation against hue. Shadow and glare change them."""
_DISAGREEMENT, _RULED_OUT = 3.5, -8.0
"""CIELAB units for each log-odds by which two chips' names differ, and where those stop counting.
Violet is near to blue in CIELAB, and yet the network tells them apart."""
_TWO_SHADES = 4.0
"""The log-odds against one name for two different shades."""


def lab(bgr: ArrayLike) -> Numbers:
    """A row for each colour, which is from 0 to 1."""
    row = np.array(bgr, np.float32).reshape(1, -1, 3)
    return np.asarray(cv2.cvtColor(row, cv2.COLOR_BGR2Lab)[0])


def likeliest_together(scores: Numbers, bodies: ArrayLike, least: float) -> list[int]:
    """For each chip a column of `scores`, its log-chances of each name; or -1, below the `least`.

    Chips that look alike share their evidence. Then each shade, the surest first, takes a name,
    and is loath to take that of a different shade.
    """
    order = np.argsort(-scores.max(axis=1))
    scores, gaps, names = scores[order], _gaps(lab(bodies)[order]), np.full(len(order), -1)
    chances = np.maximum(scores, _RULED_OUT)
    gaps = np.hypot(gaps, _DISAGREEMENT * abs(chances[:, None] - chances).max(axis=2))
    for shade in followers(gaps < _SAME):
        evidence = scores[shade].mean(axis=0)
        for name in set(names.tolist()) - {-1}:
            gap = gaps[shade][:, names == name].min()
            evidence[name] -= np.interp(gap, (_SAME, _DIFFERENT), (0, _TWO_SHADES))
        names[shade] = evidence.argmax() if evidence.max() >= least else -1
    return list(names[np.argsort(order)])


def _gaps(colours: Numbers) -> Numbers:
    lightness, tint = colours[:, 0], colours[:, 1] + 1j * colours[:, 2]
    paler, duller = lightness - lightness[:, None], abs(tint) - abs(tint[:, None])
    hue_squared = (abs(tint - tint[:, None]) ** 2 - duller**2).clip(0)
    return np.asarray(np.sqrt(hue_squared + _UNSTEADY**2 * (paler**2 + duller**2)))
