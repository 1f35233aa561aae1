"""What may stand on the table, and so how low a cup may travel over it."""

from __future__ import annotations

import math
from itertools import product

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.table.layout import Table
from baxter_poker.table.spots import Area

_HEADROOM = 0.03
_LEAST_LIFT, _LIFT_STEP = 0.028, 0.008  # the least clears a deck that somebody has left lying
_OVER_A_PILE = 0.018
_BESIDE_A_PILE = 0.012
_ON_A_PILE = 0.015  # from its middle
_OPEN_FINGERS = 0.031
_TRAY = (0.035, 0.055)  # how far from the middle of the betting spot a person's chips may lie
_STRIDE = 0.005


class Skyline:
    """Each pile is taken to be as tall as it may be, but for those where a way starts and ends."""

    def __init__(self, table: Table) -> None:
        chips, cards, floor = table.chips, table.cards, table.surface.z
        tallest, deck = chips.tallest_stack * chips.thickness, 52 * cards.thickness
        self.travel_z = floor + tallest + _HEADROOM
        """Clear of everything."""
        self._chip, self._card = chips.diameter / 2, cards.radius
        has_fingers = "electric" in (table.arms.left.kind, table.arms.right.kind)
        self._with_a_chip = max(self._chip, has_fingers * _OPEN_FINGERS) + _BESIDE_A_PILE
        piles = {name: spot for name, spot in table.named_spots().items() if spot.holds_chips}
        self._middles = np.array([*((s.x, s.y) for s in piles.values()), table.spots.deck])
        self._tops = floor + np.array([tallest] * len(piles) + [deck])
        self._is_tray = np.array([name == Area.PERSON_BET for name in [*piles, Area.DECK]])
        self._spreads = self._is_tray[:, None] * np.array(_TRAY)
        self._spreads[-1] = cards.length / 2 - self._chip, cards.width / 2 - self._chip

    def lifts(self, start: Array, end: Array, lands: bool) -> tuple[float, float]:
        """How far over `start` and over `end` the lowest straight way is that clears the piles."""

        def choices(place: Array) -> list[float]:
            most = max(self.travel_z - place[2], 0)
            return [*np.arange(_LEAST_LIFT, most, _LIFT_STEP), most]

        ways = sorted(product(choices(start), choices(end) if lands else [0.0]), key=sum)
        up = np.array([0, 0, 1])
        lines = ((way, np.array([start + way[0] * up, end + way[1] * up])) for way in ways)
        return next((way for way, line in lines if self.clears(line, start, end)), ways[-1])

    def clears(self, corners: Array, start: Array, end: Array) -> bool:
        """Whether a tip that goes by `corners`, and what it may carry, touches no pile."""
        longest = np.linalg.norm(np.diff(corners, axis=0), axis=1).max()
        shares = np.linspace(0, 1, math.ceil(longest / _STRIDE) + 1)[:, None, None]
        tips = (corners[:-1] + shares * np.diff(corners, axis=0)).reshape(-1, 3)
        tops, load = self._tops, self._card
        for place, beside in zip((start, end), self._gaps(np.array([start, end]))):
            is_under = beside < _ON_A_PILE
            tops = np.where(is_under & ~self._is_tray, np.minimum(tops, place[2]), tops)
            load = self._with_a_chip if is_under[:-1].any() else load
        is_low = tips[:, 2:] < tops + _OVER_A_PILE
        return not (is_low & (self._gaps(tips) < self._chip + load)).any()

    def _gaps(self, tips: Array) -> Array:
        """(tips, piles): to the nearest place where the middle of a chip may be."""
        ways = np.maximum(np.abs(tips[:, None, :2] - self._middles) - self._spreads, 0)
        return np.asarray(np.hypot(ways[..., 0], ways[..., 1]))
