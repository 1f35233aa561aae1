"""Whether something reaches over a line on a table, from a picture of the strip around it.

Nothing is known beforehand of the hand, the table or the light. Whatever most of the strip looks
like is table, with its grain and its noise. A hand is anything that stands out from that, is long
enough, and ends on the wrong side.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from baxter_poker.vision.contrast import Contrast, Contrasts, Floats, Surface, table_colours
from baxter_poker.vision.contrast import Mask as Mask
from baxter_poker.vision.pattern import off_the_pattern
from baxter_poker.vision.sighting import Image

CELL = 0.005
"""Metres of table for each pixel of a strip."""
ROWS = 20
"""A strip's rows run along the line, which lies between the middle two. Row 0 is Baxter's side."""

_LINE = ROWS // 2
_LAST_ROW_OVER = _LINE - 3  # blur may join the line to a card that lies beside it
_FEWEST_OVER = 4  # pixels; less than a fingertip
_SHORTEST = 7  # rows; longer than a tape along the line is wide
_BESIDE = np.ones((1, 17), np.uint8)
_LEAST_SEEN = 0.5
_LEAST_SIGNAL = 8  # times the noise
_CLIPPED = 245  # of the sensor's 255
_BUSIEST = 0.35  # grain, of edges that are blurred; beyond it a pattern would hide a glove
_LEAST_DETAIL = 12  # grey levels

# A row for each of `Contrasts`, and a column each for brightness, warmth and green.
_FAINTEST = np.array([(0.09, 1, 1), (0.12, 0.045, 0.028), (0.22, 0.042, 0.027), (0.9, 0.17, 0.13)])
_TIMES_THE_GRAIN = np.array([(12, 0, 0), (3, 2.5, 2.5), (2.2, 2, 2), (2.2, 2, 2)])
_AT_A_JOINT = np.array([(1, 1, 1), (2.5, 2, 1), (2, 1.6, 1), (1, 1, 1)])  # times as much again
_TIMES_THE_NOISE = 3.2
_SMOOTH = 0.015  # a cloth's own grain, which leaves the finest lines as clear as they can be
_FIGURED = 0.04  # lines beyond this are real wood's, which has a knot or a streak here and there
_OF_THE_FIGURE = np.array([0.7, 0.08, 0])
_STRETCHES, _MOST_UNEVEN = 8, 5  # of the line; times the grain of the second smoothest

_TIMES_THE_USUAL = 1.5
_JIGGLE = np.ones((5, 5), np.uint8)  # pixels by which two views may be out of register
_FOLLOWING, _GIVING_IN = 0.1, 0.02  # of a change in each frame: if all is clear, and if not


class Crossing(NamedTuple):
    intruder: Mask
    """The pixels of whatever reaches over the line."""
    blind: bool
    """Whether a hand could be there unseen."""


class Grain:
    """Where the table has contrasts of its own, as one camera has seen them so far.

    One picture alone must allow for strong grain anywhere. This allows for it only where it was,
    and never for more: so a hand that has been learned by mistake leaves no ghost, and hides none
    that one picture would show.
    """

    def __init__(self, columns: int) -> None:
        self._usual = np.zeros((*_FAINTEST.shape, ROWS, columns), np.float32)
        self._known = np.zeros((ROWS, columns), bool)

    def allowance(self, kind: int) -> Floats:
        """For one of `Contrasts`. It has no limit where nothing has been seen."""
        unknown = np.where(cv2.erode(self._known.astype(np.uint8), _JIGGLE), 0, np.inf)
        usual = np.array([cv2.dilate(plane, _JIGGLE) for plane in self._usual[kind]])
        return np.asarray(_TIMES_THE_USUAL * usual + unknown.astype(np.float32))

    def learn(self, contrasts: Contrasts, seen: Mask, rate: float) -> None:
        whole = cv2.erode(seen.astype(np.uint8), _BESIDE) > 0
        rates = (np.where(self._known, rate, 1) * whole).astype(np.float32)
        for usual, contrast in zip(self._usual, contrasts):
            usual += rates * (contrast.size - usual)
        self._known |= whole


def find_crossing(strip: Image, seen: Mask, learned: Grain | None = None) -> Crossing:
    """`seen` is false where the strip is out of the picture or behind something that belongs."""
    if seen[_LAST_ROW_OVER].mean() < _LEAST_SEEN:
        return Crossing(np.zeros_like(seen), blind=True)
    colours = table_colours(strip, seen, _LAST_ROW_OVER)
    surface = Surface(strip, seen, colours)
    contrasts = surface.contrasts()
    lines, edges, blurs, patches = (_grain(contrast, seen) for contrast in contrasts)
    if blurs[0] > _BUSIEST or surface.speckle > _BUSIEST:
        return Crossing(_reaching_over(off_the_pattern(strip, seen), seen), blind=True)
    figure = max(lines[0] - _FIGURED, 0) * _OF_THE_FIGURE
    lines = np.maximum(np.maximum(lines, edges) - _SMOOTH, 0)  # on wood, a line means little
    grains = lines, edges + figure, blurs + figure, patches
    suspect = np.zeros_like(seen)
    for kind, (contrast, grain) in enumerate(zip(contrasts, grains)):
        allowance = _allowance(kind, contrast, grain)
        if learned:
            allowance = np.minimum(allowance, learned.allowance(kind))
        least = np.sqrt(np.square(_FAINTEST[kind], dtype=np.float32)[:, None, None] + allowance**2)
        suspect |= (contrast.size > np.maximum(least, _TIMES_THE_NOISE * contrast.noise)).any(
            axis=0
        )
    intruder = _reaching_over(suspect, seen)
    legible = (surface.signal_to_noise() > _LEAST_SIGNAL) & (colours.max(axis=1) < _CLIPPED)
    blind = bool((legible & seen[_LAST_ROW_OVER]).mean() < _LEAST_SEEN)
    if learned and not blind:
        learned.learn(contrasts, seen, _GIVING_IN if intruder.any() else _FOLLOWING)
    return Crossing(intruder, blind)


def is_featureless(image: Image) -> bool:
    """True of a covered lens, even when light comes through the cover."""
    thumbnail = cv2.resize(image, (80, 50), interpolation=cv2.INTER_AREA)
    contrast = cv2.morphologyEx(thumbnail, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return bool((contrast > _LEAST_DETAIL).mean() < 0.005)


def _grain(contrast: Contrast, seen: Mask) -> Floats:
    """The strongest contrast in a typical stretch of Baxter's side, beyond what is noise."""
    beyond = contrast.size[:, :_LINE] - contrast.noise[:, :_LINE]
    lasting = np.minimum(np.minimum(beyond[:, :-2], beyond[:, 1:-1]), beyond[:, 2:]).max(axis=1)
    visible = np.maximum(lasting[:, seen[_LAST_ROW_OVER]], 0)
    starts = visible.shape[1] * np.arange(_STRETCHES) // _STRETCHES
    ranked = np.sort(np.maximum.reduceat(visible, starts, axis=1))
    # Hands may cover more than half of the line, but the table shows as it is between them.
    return np.asarray(np.minimum(ranked[:, _STRETCHES // 2 - 1], _MOST_UNEVEN * ranked[:, 1]))


def _allowance(kind: int, contrast: Contrast, grain: Floats) -> Floats:
    """For each column. Where two boards meet it is more: their edge runs straight across."""
    throughout = np.asarray(cv2.dilate(contrast.size.min(axis=1), np.ones((1, 7), np.uint8)))
    usual = (_TIMES_THE_GRAIN[kind] * grain)[:, None]
    allowance = np.clip(2 * throughout, usual, _AT_A_JOINT[kind, :, None] * usual)
    return np.asarray(allowance[:, None], np.float32)


def _reaching_over(suspect: Mask, seen: Mask) -> Mask:
    """What lies wholly on Baxter's side, with bare table behind it, has reached from nowhere."""
    if not suspect[: _LAST_ROW_OVER + 1].any():
        return np.zeros_like(suspect)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(suspect.astype(np.uint8))
    behind = np.vstack([suspect[_LINE:], ~seen[_LINE : _LINE + 3]]).any(axis=0, keepdims=True)
    over = labels[: _LAST_ROW_OVER + 1]
    reaching = np.bincount(over.ravel(), minlength=count) >= _FEWEST_OVER
    reaching &= boxes[:, cv2.CC_STAT_HEIGHT] >= _SHORTEST
    reaching &= np.isin(
        np.arange(count), labels[:, cv2.dilate(behind.astype(np.uint8), _BESIDE)[0] > 0]
    )
    reaching[0] = False  # the background
    return np.asarray(reaching[labels])
