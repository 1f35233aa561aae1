"""The chips on the person's betting spot, each stack by its top chip."""

from __future__ import annotations

import math
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.perception.empty_table import Comparison
from baxter_poker.perception.plan_view import CELL, TRAY, Plan
from baxter_poker.table.layout import Table
from baxter_poker.vision.chips import SURE, Chip, apart, read_chips
from baxter_poker.vision.finder import ALL_HEATS, find
from baxter_poker.vision.networks import MODELS, Network
from baxter_poker.vision.poses import Kind
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import Rim

SIZES = (0.85, 1.18)
"""Times its true size, at which a chip may appear. A spot's mark is larger."""

_LEAST_ODDS = 1.5
_ROUNDNESS, _ROUND_SUPPORT = 0.78, 5.0  # of the circle round an outline; in log-odds
_LEAST_CHANGE = 0.05  # of a chip: one of the cloth's colour shows by its trim alone
_RINGS = (0, 0.35, 0.6, 0.85)  # in radii
_BLURRED = 1.25
_OVERLAPPING = 1.75  # radii between two centres
_MOST_UNEXPLAINED = 0.12  # of a chip's area


class Disc(NamedTuple):
    place: complex
    """Where its face appears, as x + iy in metres from the betting spot."""
    chip: Chip
    shades: Array
    """The log of each ring's colour over the table's, which is the same in any light."""


class Tray:
    def __init__(self, table: Table, plan: Plan, finder: Network) -> None:
        self._finder, self._inspector = finder, Network(MODELS / "chip.onnx")
        self._radius = table.chips.diameter / 2
        self.window = plan.around(table.spots.person_bet, *np.add(TRAY, self._radius + 2 * CELL))
        rows, columns = np.indices(plan.nothing()[self.window].shape)
        self._middle = complex(columns.shape[1] // 2, rows.shape[0] // 2)
        self._places = (columns + 1j * rows - self._middle) * CELL
        self._inside = (np.abs(self._places.real) < TRAY[0]) & (np.abs(self._places.imag) < TRAY[1])

    def discs(self, view: Comparison) -> list[Disc]:
        if not self._amounts_to_something(view.changed[self.window] & self._inside, 0.3):
            return []
        pyramid = Pyramid(view.balanced(self.window))
        found = list(find(self._finder, pyramid, 1, {Kind.CHIP: ALL_HEATS[Kind.CHIP]}))
        chips = [
            chip
            for chip in read_chips(self._inspector, pyramid, found, self._round_things(view))
            if chip.odds > _LEAST_ODDS and self._has_a_chips_size(abs(chip.rim.radius))
        ]
        # The gap between some chips, or a mark that shows beside one, can pass for a faint chip.
        clear = [chip.rim.centre for chip in apart(chips, _OVERLAPPING)]
        chips = [c for c in apart(chips, 0.6) if c.odds > SURE or c.rim.centre in clear]
        return [disc for chip in chips if (disc := self._on_the_tray(view, chip))]

    def is_untidy(self, view: Comparison, tops: list[complex], feet: list[complex]) -> bool:
        """Whether stacks that appear so overlap, or leave anything unexplained."""
        unexplained = view.pieces[self.window] & self._inside
        for top, foot in zip(tops, feet):
            for place in {top, (top + foot) / 2, foot}:
                unexplained &= np.abs(self._places - place) > _BLURRED * self._radius
        gaps = (abs(one - another) / self._radius for one, another in combinations(feet, 2))
        return min(gaps, default=2) < _OVERLAPPING or self._amounts_to_something(unexplained)

    def _round_things(self, view: Comparison) -> list[Chip]:
        """Of a chip's size. With no trim, a chip would otherwise be taken for a button or a lid."""
        pieces, things = view.pieces[self.window].astype(np.uint8), []
        for outline in cv2.findContours(pieces, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            centre, radius = cv2.minEnclosingCircle(outline)
            is_round = cv2.contourArea(outline) > _ROUNDNESS * math.pi * radius**2
            if is_round and self._has_a_chips_size(radius):
                things.append(Chip(Rim(complex(*centre), self._radius / CELL), _ROUND_SUPPORT))
        return things

    def _has_a_chips_size(self, radius: float) -> bool:
        return SIZES[0] < radius * CELL / self._radius < SIZES[1]

    def _amounts_to_something(self, mask: Array, share: float = 1) -> bool:
        return bool(mask.sum() * CELL**2 > share * _MOST_UNEXPLAINED * math.pi * self._radius**2)

    def _on_the_tray(self, view: Comparison, chip: Chip) -> Disc | None:
        place = (chip.rim.centre - self._middle) * CELL
        radii = np.abs(self._places - place) / self._radius
        if abs(place.real) > TRAY[0] or abs(place.imag) > TRAY[1]:
            return None
        if view.changed[self.window][radii < 1].mean() < _LEAST_CHANGE:
            return None
        picture, light = view.picture[self.window], view.light[self.window][::4, ::4]
        rings = [picture[(radii >= a) & (radii < b)].mean(0) for a, b in zip(_RINGS, _RINGS[1:])]
        return Disc(place, chip, np.log((np.array(rings) + 1) / light.mean(axis=(0, 1))))
