"""Telling a table's chips apart: by those that Baxter was shown, or else by the colours' names."""

from __future__ import annotations

import math
from typing import Dict, List

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.observations import OTHER
from baxter_poker.perception.tray import Disc
from baxter_poker.table.layout import Chips
from baxter_poker.vision.palette import Palette

Lessons = Dict[str, List[List[float]]]
"""The `Disc.shades` of each colour that was shown."""

_LIGHTNESS = 0.35  # its weight against hue, since a shadow changes it
_FURTHEST = 0.3
_MARGIN = 0.7  # of the distance to the next nearest
_ALIKE = 0.05


class ChipSet:
    def __init__(self, chips: Chips) -> None:
        self._colours = [stack.colour for stack in chips.stacks]
        self.lessons: Lessons = {}

    def learn(self, colour: str, disc: Disc) -> bool:
        """False, with nothing learned, if it looks just like a chip of another colour."""
        if any(gap < _ALIKE and name != colour for gap, name in self._gaps(disc)):
            return False
        self.lessons[colour] = disc.shades.tolist()
        return True

    def name(self, disc: Disc) -> str:
        (gap, nearest), (next_gap, _), *_ = self._gaps(disc) + [(math.inf, OTHER)] * 2
        if gap < min(_FURTHEST, _MARGIN * next_gap):
            return nearest
        [by_name] = Palette().names_of([disc.chip], self._colours)
        return by_name if by_name == nearest or by_name not in self.lessons else OTHER

    def _gaps(self, disc: Disc) -> list[tuple[float, str]]:
        return sorted(
            (_length(disc.shades - shades), name) for name, shades in self.lessons.items()
        )


def _length(difference: Array) -> float:
    lightness = difference.mean(axis=1, keepdims=True)
    hue = np.sqrt(((difference - lightness) ** 2).sum(axis=1).mean())
    return math.hypot(hue, _LIGHTNESS * math.sqrt((lightness**2).mean()))
