"""Rank glyphs: from fonts, and drawn with a pen in the narrow manner of card makers."""

from __future__ import annotations

from random import Random
from typing import Sequence

import cv2
import numpy as np

from baxter_poker.holdem.cards import RANKS
from baxter_poker.training.vision import paint
from baxter_poker.training.vision.artwork import Font
from baxter_poker.training.vision.paint import Pixels

_HEIGHT = 64

# The ways to draw each rank in a unit box. `;` lifts the pen, `~` rounds a corner, and a stroke
# that starts with `+` is a serif.
_LOOP = "0,.5 ~0,0 ~1,0 ~1,1 ~0,1 0,.5"
_NOUGHT = ".36,.5 ~.36,0 ~1,0 ~1,1 ~.36,1 .36,.5"
_BOWL = "~1,1 ~0,1 0,.78"
_STROKES = {
    "2": (
        "0,.26 ~0,0 ~1,0 ~1,.42 0,1 1,1; +1,1 1,.84",
        "0,.26 ~0,0 ~1,0 ~1,.45 ~0,.68 0,1 1,1; +1,1 1,.82",
    ),
    "3": (
        f"0,.2 ~0,0 ~.95,0 ~.95,.47 .35,.47; .35,.47 ~1,.47 {_BOWL}",
        f".03,0 .95,0 .35,.4 ~1,.4 {_BOWL}; +.03,0 .03,.15",
    ),
    "4": (
        ".75,1 .75,0 0,.7 1,.7; +.52,1 .98,1",
        ".72,1 .72,0 .62,0 0,.64 0,.72 1,.72; +.5,1 .95,1",
    ),
    "5": (
        f".92,0 .1,0 .03,.48 ~.25,.36 ~1,.36 {_BOWL}",
        f".95,0 .05,0 .05,.4 ~1,.4 {_BOWL}; +.95,0 .95,.1",
    ),
    "6": (
        ".92,.17 ~.9,0 ~0,0 ~0,1 ~1,1 ~1,.4 ~0,.4 0,.7",
        ".75,0 ~0,.04 ~0,1 ~1,1 ~1,.38 ~0,.38 0,.7",
        ".68,0 ~0,.5 ~0,1 ~1,1 ~1,.4 .2,.42",
    ),
    "7": ("0,0 1,0 .3,1; +0,0 0,.17", "0,0 1,0 ~.42,.5 .38,1; +0,0 0,.17; +.18,1 .6,1"),
    "8": (".5,.45 ~.06,.45 ~.06,0 ~.94,0 ~.94,.45 .5,.45 ~0,.45 ~0,1 ~1,1 ~1,.45 .5,.45",),
    "T": (
        f"0,0 0,1; {_NOUGHT}",
        f"0,0 0,1; {_NOUGHT}; +0,0 -.15,.12",
        f"0,0 0,1; {_NOUGHT}; +0,0 -.14,.06; +-.14,1 .14,1",
    ),
    "J": (
        ".8,0 ~.8,1 ~0,1 0,.68; +.5,0 1.08,0",
        ".75,0 ~.75,1 ~0,1 0,.72; .35,0 1.1,0",
        ".8,0 ~.8,1 .1,1; +.4,0 1.1,0",
    ),
    "Q": (
        f"{_LOOP}; .5,.7 1.12,1.06",
        f"{_LOOP}; -.15,.64 ~.5,.62 ~.65,1.02 1.2,1.02",
        f"{_LOOP}; 0,.72 ~.55,.62 ~.8,1.12 1.15,1.05",
        f"{_LOOP}; .5,.95 ~.6,1.16 1.1,1.14",
        f"{_LOOP}; .6,.82 ~.9,1.04 1.2,1.04",
    ),
    "K": (
        ".1,0 .1,1; .88,0 .1,.62; .38,.42 .92,1; +-.1,0 .32,0; +-.1,1 .32,1; +.62,0 1.08,0;"
        "+.66,1 1.1,1",
    ),
    "A": (
        "0,1 .5,0 1,1; .17,.7 .83,.7; +-.16,1 .22,1; +.78,1 1.16,1",
        "0,1 .44,0 .56,0 1,1; .17,.68 .83,.68; +-.16,1 .22,1; +.78,1 1.16,1",
    ),
}
_CURVE = np.linspace(0, 1, 7)


def rank_glyph(rng: Random, fonts: Sequence[Font], rank: int) -> Pixels:
    """A mask of the rank, in a style never drawn before."""
    name = RANKS[rank]
    mask = _penned(rng, name) if rng.random() < 0.36 else _typeset(rng, rng.choice(fonts), name)
    return paint.trimmed(_bent(rng, mask))


def word(rng: Random, font: Font, text: str, height: float) -> Pixels:
    """A line of text. Its glyphs all stand on the baseline."""
    top = max(font[letter].shape[0] for letter in text)
    gap = rng.randint(1, 12)
    padded = [
        cv2.copyMakeBorder(font[letter], top - len(font[letter]), 0, 0, gap, cv2.BORDER_CONSTANT)
        for letter in text
    ]
    mask = np.hstack(padded)
    return paint.resized(mask, mask.shape[1] * height / top * rng.uniform(0.7, 1.1), height)


def _typeset(rng: Random, font: Font, name: str) -> Pixels:
    if name == "T":
        one = font[rng.choice("111Il")]
        one = paint.resized(one, one.shape[1] * rng.uniform(0.6, 1), _HEIGHT)
        nought = paint.resized(font["0"], font["0"].shape[1] * rng.uniform(0.7, 1), _HEIGHT)
        mask = np.hstack([one, np.zeros((_HEIGHT, rng.randint(2, 10)), np.uint8), nought])
    else:
        mask = font[name]
    natural = mask.shape[1] / mask.shape[0]
    aspect = min(max(natural * rng.uniform(0.6, 1.15), 0.38), 1.15)
    mask = paint.resized(mask, aspect * _HEIGHT, _HEIGHT)
    mask = cv2.copyMakeBorder(mask, 5, 5, 5, 5, cv2.BORDER_CONSTANT)
    if rng.random() < 0.55 and mask.mean() < 85:
        return cv2.dilate(mask, np.ones((rng.randint(1, 4), rng.randint(1, 5)), np.uint8))
    if rng.random() < 0.3 and mask.mean() > 75:
        return cv2.erode(mask, np.ones((1, rng.randint(2, 3)), np.uint8))
    return mask


def _penned(rng: Random, name: str) -> Pixels:
    if name == "9":
        return paint.turned(_penned(rng, "6"))
    width = rng.uniform(36, 56) if name == "T" else rng.uniform(23, 44)
    pen, radius, serifs = rng.uniform(4.5, 10.5), rng.uniform(9, 30), rng.random() < 0.75
    mask = np.zeros((_HEIGHT + 30, round(width * 1.4) + 16), np.uint8)
    for stroke in rng.choice(_STROKES[name]).split(";"):
        serif = stroke.strip().startswith("+")
        if serif and not serifs:
            continue
        words = stroke.replace("+", "").split()
        places = [[float(part) for part in corner.lstrip("~").split(",")] for corner in words]
        corners = [complex((x + 0.2) * width + 8, y * _HEIGHT + 8) for x, y in places]
        path = _rounded(corners, [corner[0] == "~" for corner in words], radius)
        paint.line(mask, path, (255,), pen * (0.8 if serif else 1) - 1)
    if rng.random() < 0.5:  # squarer ends, and stems heavier than bars
        return cv2.dilate(mask, np.ones((rng.randint(1, 2), rng.randint(2, 3)), np.uint8))
    return mask


def _rounded(corners: list[complex], soft: list[bool], radius: float) -> list[complex]:
    path = []
    for number, corner in enumerate(corners):
        if not soft[number]:
            path.append(corner)
            continue
        ends = []
        for neighbour in (number - 1, number + 1):
            edge = corners[neighbour] - corner
            ends.append(corner + edge * min(radius / abs(edge), 0.5 if soft[neighbour] else 1))
        t = _CURVE
        path += list((1 - t) ** 2 * ends[0] + 2 * t * (1 - t) * corner + t**2 * ends[1])
    return path


def _bent(rng: Random, mask: Pixels) -> Pixels:
    """Move the waist up or down, and the middle to one side."""
    height, width = mask.shape
    down, across = (np.linspace(0, 1, side, dtype=np.float32) for side in mask.shape)
    down += rng.gauss(0, 0.03) * np.sin(np.pi * down) + rng.gauss(0, 0.012) * np.sin(6.28 * down)
    across += rng.gauss(0, 0.025) * np.sin(np.pi * across)
    x, y = np.meshgrid(across * (width - 1), down * (height - 1))
    return cv2.remap(mask, x, y, cv2.INTER_LINEAR)
