"""What the table looks like with nothing on it, and so what has been put there.

A picture is taken to be the table's own figure (its marks, its grain) times a light that varies
gently from place to place. The light is measured afresh in each frame, between the spots, so a
tint, a dimmer or a soft shadow changes nothing. The figure is learned, and follows slow changes.
"""

from __future__ import annotations

from typing import NamedTuple, Sequence

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array, Image
from baxter_poker.perception.plan_view import TRAY, Plan, Window
from baxter_poker.table.layout import Table
from baxter_poker.table.spots import Area
from baxter_poker.vision.crossing import Mask
from baxter_poker.vision.light import balanced, gains

_HALF = np.s_[::2, ::2]  # of a plan's pixels are enough here
_SMOOTHINGS = ((8, 0.4), (3, 0.2), (2, 0.2))
"""The light, ever finer: in cells of `_COARSE`, and the log of what is too far from the last."""
_COARSE = 4
_ASKEW = 0.012  # metres by which a piece may overhang its spot
_TALL = 0.08  # metres round a pile, which seen at a slant may be hidden by it
_HAND = 0.14, 0.07  # round the check spot, where skin of the table's colour would pass for light
_EDGE_OFF = 0.03  # how far the table's edge may be from where its file has it
_JIGGLE = np.ones((3, 3), np.uint8)  # by which two frames may be out of register
_NEAR = np.ones((9, 9), np.uint8)
_DEVIATIONS = 2.5  # of the noise
_TINT = 0.04
_SHADE_IF_LEARNED, _SHADE_IF_NOT = 1.16, 1.35  # what the measured light may be out by
_FOLLOWING = 0.1  # of a slow change, in each frame


class Comparison(NamedTuple):
    """A plan of the table, held against the empty one."""

    picture: Image
    light: Array
    """The usual colour of the table about each pixel."""
    changed: Mask
    """In any way, from what was learned."""
    pieces: Mask
    """What has changed, and is unlike every other part of the table too."""
    learned: Mask
    """Where the bare table has been seen."""
    gains: Sequence[float]

    def balanced(self, window: Window) -> Image:
        """Part of the picture, in white light."""
        return balanced(self.picture[window], self.gains)


class Marks:
    """The colour of the spots' marks over the table's. From close up no bare one is in view."""

    def __init__(self) -> None:
        self.colour = np.ones(3)


class EmptyTable:
    """As one camera sees it from one place. Pieces may be lying there when it first looks."""

    def __init__(self, table: Table, plan: Plan, marks: Marks) -> None:
        self._marks = marks
        regions = (region[_HALF].copy() for region in _regions(table, plan))
        self._in_play, self._between, self._plain, self._deck, self._mark = regions
        self._figure = np.ones((*self._in_play.shape, 3), np.float32)
        self._known = np.zeros_like(self._in_play)
        self._colours: Array | None = None

    def compare(self, picture: Image, seen: Mask, undisturbed: bool) -> Comparison:
        """It learns from the picture too, if that is `undisturbed` by a hand."""
        pixels, seen = _smoothed(picture), seen[_HALF]
        light = self._light(pixels, seen)
        figure, slack = pixels / light, _DEVIATIONS * self._noise(picture) / light
        least, most, colours = figure - slack, figure + slack, self._colours
        if undisturbed and (self._mark & seen).any():
            self._marks.colour = np.median(figure[self._mark & seen], axis=0)
        if colours is None or undisturbed:
            colours = self._usual_colours(figure, seen)
        foreign = _outside(least, most, colours[0], colours[1], _SHADE_IF_NOT)
        low: Array = np.asarray(cv2.erode(self._figure, _JIGGLE))
        high: Array = np.asarray(cv2.dilate(self._figure, _JIGGLE))
        unlike = _outside(least, most, low, high, _SHADE_IF_LEARNED)
        changed = np.where(self._known, unlike, foreign) & seen
        # So that what was learned wrongly, or has been jogged since, is put right.
        pieces = changed & _near(foreign & changed)
        if undisturbed:
            self._follow(figure, seen & (~_near(pieces) | ~(self._known | self._in_play)))
            self._colours = colours
        size = picture.shape[1::-1]
        changed, pieces, learned = (_enlarged(m, size) for m in (changed, pieces, self._known))
        return Comparison(
            picture, np.asarray(cv2.resize(light, size)), changed, pieces, learned, gains(picture)
        )

    def learn(self, picture: Image, seen: Mask) -> None:
        """From a table that is known to have no cards on it but the deck, and no bets."""
        pixels, seen = _smoothed(picture), seen[_HALF]
        self._figure[:], self._known[:] = 1, False
        self._follow(pixels / self._light(pixels, seen), seen & ~self._deck)

    def _follow(self, figure: Array, bare: Mask) -> None:
        cv2.accumulateWeighted(figure, self._figure, _FOLLOWING, bare.view(np.uint8))
        cv2.copyTo(figure, (bare & ~self._known).view(np.uint8), self._figure)
        self._known |= bare

    def _light(self, pixels: Array, seen: Mask) -> Array:
        usable: Array = (self._between & seen).astype(np.float32)
        shares = _coarse(usable)
        if not shares.any():
            return np.ones_like(pixels)
        sums = _coarse(pixels / self._figure * usable[..., None])
        logs = np.log((sums + 1e-3) / (shares[..., None] + 1e-3))
        light = np.median(logs[shares > 0], axis=0)
        for cells, outlier in _SMOOTHINGS:
            weights = shares / (1 + (np.abs(logs - light).max(axis=2) / outlier) ** 4)
            misses = _spread(weights[..., None] * (logs - light), cells)
            light = light + misses / (_spread(weights, cells)[..., None] + 0.02)
        return np.asarray(cv2.resize(np.exp(light), pixels.shape[1::-1]))

    def _noise(self, picture: Image) -> float:
        """In grey levels, after smoothing."""
        rows = picture[::16, ::2].astype(np.int16)
        steps = np.abs(np.diff(rows, axis=1))[self._between[::8, 1:]]
        return 0.45 * float(np.minimum(steps, np.percentile(steps, 90)).mean()) + 0.2

    def _usual_colours(self, figure: Array, seen: Mask) -> Array:
        """The least and the most of each channel, on the bare table and on a spot's mark."""
        plain = figure[::3, ::3][(self._plain & seen)[::3, ::3]]
        bounds = [np.ones(3), self._marks.colour]
        if len(plain):
            bounds += [*np.percentile(plain, (5, 95), axis=0)]
        return np.array([np.min(bounds, axis=0), np.max(bounds, axis=0)], np.float32)


def _regions(table: Table, plan: Plan) -> tuple[Mask, ...]:
    """Where pieces come and go; between them; that, far from piles; the deck; the check spot."""
    in_play, tall, deck, mark = (plan.nothing() for _ in range(4))
    card = np.array([table.cards.length, table.cards.width]) / 2 + _ASKEW
    chip = np.full(2, table.chips.diameter / 2 + _ASKEW)
    for name, spot in table.named_spots().items():
        in_play[plan.around((spot.x, spot.y), *(chip if spot.holds_chips else card))] = True
        if name.area in (Area.DECK, Area.STACK):
            tall[plan.around((spot.x, spot.y), _TALL, _TALL)] = True
    in_play[plan.around(table.spots.person_bet, *np.add(TRAY, _ASKEW))] = True
    between = plan.within(table.surface, _EDGE_OFF) & ~in_play
    between[plan.around(table.spots.check, *_HAND)] = False
    deck[plan.around(table.spots.deck, *card + _ASKEW)] = True
    mark[plan.around(table.spots.check, *chip / 3)] = True
    return in_play, between, between & ~tall, deck, mark


def _outside(least: Array, most: Array, low: Array, high: Array, shade: float) -> Mask:
    """Where no shade of a colour from `low` to `high` is one from `least` to `most`."""
    needed, allowed = cv2.split(least / high), cv2.split(most / low)
    brighter = cv2.max(cv2.max(needed[0], needed[1]), needed[2])
    darker = cv2.min(cv2.min(allowed[0], allowed[1]), allowed[2])
    outside = (brighter > shade) | (darker < 1 / shade) | (brighter > darker * (1 + _TINT))
    company = cv2.boxFilter(outside.view(np.uint8), -1, (3, 3), normalize=False)
    return np.asarray(outside & (company > 2))


def _smoothed(picture: Image) -> Array:
    return np.asarray(cv2.boxFilter(picture, cv2.CV_32F, (3, 3))[_HALF] + 0.5)


def _coarse(picture: Array) -> Array:
    size = picture.shape[1] // _COARSE, picture.shape[0] // _COARSE
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def _spread(picture: Array, cells: int) -> Array:
    box = (2 * cells + 1,) * 2
    return np.asarray(cv2.blur(cv2.blur(picture, box), box))


def _near(mask: Mask) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _NEAR) > 0)


def _enlarged(mask: Mask, size: tuple[int, ...]) -> Mask:
    return np.asarray(cv2.resize(mask.view(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0)
