"""What a reader saw in one picture. Places are pixels of that picture, x then y."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, Protocol, Tuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.holdem.cards import Card

Image = NDArray[np.uint8]
"""Rows, columns, then blue, green and red."""
Point = Tuple[float, float]


class SeenCard(NamedTuple):
    card: Card
    confidence: float
    """The chance that this card is there."""
    centre: Point
    outline: tuple[Point, ...] = ()
    """Its four corners, covered ones too. Rougher than the centre."""


class SeenBack(NamedTuple):
    confidence: float
    centre: Point
    outline: tuple[Point, ...] = ()


class SeenChip(NamedTuple):
    colour: str
    confidence: float
    centre: Point
    radius: float


class Sighting(NamedTuple):
    cards: tuple[SeenCard, ...] = ()
    """No card twice, from left to right."""
    backs: tuple[SeenBack, ...] = ()
    chips: tuple[SeenChip, ...] = ()
    unread: tuple[Point, ...] = ()
    """Corner indices that could not be read surely, and belong to none of `cards`."""

    @property
    def chip_counts(self) -> dict[str, int]:
        return dict(sorted(Counter(chip.colour for chip in self.chips).items()))


class Reader(Protocol):
    def read(self, image: Image) -> Sighting:
        """Find what lies in one picture."""
