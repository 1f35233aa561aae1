"""How tall the stacks on the betting spot are, from the parallax between the two hand cameras.

From a resting arm, one chip's edge is a single pixel. But a raised face appears further from each
camera than it is, and between the two cameras that comes to about 3 mm for each chip.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.perception.empty_table import Comparison
from baxter_poker.perception.outlines import best_shift
from baxter_poker.perception.plan_view import CELL, Plan
from baxter_poker.perception.tray import Disc
from baxter_poker.table.layout import Table

_SURROUNDINGS = (0.15, 0.17)  # metres each way from the spot
_OUT_OF_REGISTER = 8  # pixels
_LEAST_LIKENESS = 0.2
_ROUND_A_PIECE = np.ones((9, 9), np.uint8)
_TALLEST = 10  # chips; a taller stack could be paired with its neighbour
_SHORTFALL = 0.9  # a rim that is fitted to a stack is drawn a little down its side
_MOST_ASIDE = 0.004  # metres from the line along which height moves a face


class Vantage(NamedTuple):
    """What one camera sees of the betting spot."""

    view: Comparison
    discs: list[Disc]
    eye: Array
    """The camera's place, from the spot."""

    def foot(self, top: complex, height: float) -> complex:
        """Where a stack stands whose face appears at `top`."""
        return complex(top + (complex(*self.eye[:2]) - top) * height / self.eye[2])


class StackGauge:
    def __init__(self, table: Table, plan: Plan) -> None:
        self._thickness = table.chips.thickness
        self._window = plan.around(table.spots.person_bet, *_SURROUNDINGS)

    def heights(self, near: Vantage, far: Vantage) -> list[float | None]:
        """In chips, for each of the `near` discs. None where the other camera does not show it."""
        shift = self._shift(near.view, far.view)
        if shift is None:
            return [None] * len(near.discs)
        others = [disc.place - shift for disc in far.discs]
        return [self._height(near, far, disc.place, others) for disc in near.discs]

    def _height(
        self, near: Vantage, far: Vantage, top: complex, others: list[complex]
    ) -> float | None:
        for another in others:
            step = near.foot(top, self._thickness) - top - far.foot(another, self._thickness)
            step += another
            chips = (another - top) / step
            if abs(chips.imag * step) < _MOST_ASIDE and -1 < chips.real < _TALLEST:
                return chips.real / _SHORTFALL
        return None

    def _shift(self, near: Comparison, far: Comparison) -> complex | None:
        """Between the two plans of the bare table, which the arms' errors put out of register."""
        hidden = (near.pieces[self._window] | far.pieces[self._window]).view(np.uint8)
        bare = cv2.dilate(hidden, _ROUND_A_PIECE) == 0
        inside = (slice(_OUT_OF_REGISTER, -_OUT_OF_REGISTER),) * 2
        here, there = (self._detail(view) for view in (near, far))
        likeness: Array = np.asarray(cv2.matchTemplate(there, (here * bare)[inside], cv2.TM_CCORR))
        likeness /= np.linalg.norm(here * bare) * np.linalg.norm(there * bare) + 1e-6
        shift = best_shift(likeness, _LEAST_LIKENESS)
        return None if shift is None else shift * CELL

    def _detail(self, view: Comparison) -> Array:
        bare = ~view.pieces[self._window]
        figure = view.picture[self._window].sum(axis=2) / view.light[self._window].sum(axis=2)
        figure, weights = (figure * bare).astype(np.float32), bare.astype(np.float32)
        fine, coarse = (
            cv2.GaussianBlur(figure, (0, 0), blur)
            / (cv2.GaussianBlur(weights, (0, 0), blur) + 1e-3)
            for blur in (1.0, 3.0)
        )
        return np.asarray((fine - coarse) * cv2.erode(weights, np.ones((3, 3), np.uint8)))
