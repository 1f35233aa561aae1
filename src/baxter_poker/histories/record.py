"""What a history says of one hand, whatever its format."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, Tuple

from baxter_poker.holdem.betting import Stakes, Street, Verb
from baxter_poker.holdem.cards import Cards

FORMAT_FIELD = "_baxter_poker_format"
FORMAT_VERSION = 1
"""Of the PHH that we write: it goes up if one of our own fields changes its meaning."""
CHIP_FIELD = "_smallest_chip"
"""Left out where it is worth 1."""

Turn = Tuple[int, Street, Verb, int]
"""A seat, and the street, verb and amount of its `Action`. Plain tuples keep reading fast."""


class BadHandError(Exception):
    """One hand cannot be used. The message says why, and the rest of its file is still read."""


class Play(NamedTuple):
    """The course of a hand, in whole chips or cents.

    Its seats are those dealt in, clockwise from the button's left, as in a `View`.
    """

    stakes: Stakes
    players: tuple[str, ...]
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    """Dead money, which does not count toward a call."""
    blinds: tuple[int, ...]
    holes: tuple[Cards, ...]
    """Empty where the history does not tell."""
    board: Cards
    turns: tuple[Turn, ...]


class HandRecord(NamedTuple):
    id: str
    players: tuple[str, ...]
    """In the file's order, with any who sat out."""
    net: tuple[float, ...]
    """What each of `players` won or lost, in the file's units."""
    play: Play
    doubt: str = ""
    """Something in the hand that disagrees with its actions, without making them unusable."""
    hero: str = ""
    """The player for whom a site wrote the history."""
    rake: float = 0
    """What the house kept. PHH's `net` is before it, and a site's is after it."""


class Problem(NamedTuple):
    """Something that a reader passed over."""

    path: Path
    line: int
    """0 for a whole file."""
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.line else self.message


def in_units(chips: float, scale: int) -> float:
    """An amount as its file would write it, where `scale` chips make one unit."""
    return int(chips // scale) if chips % scale == 0 else chips / scale
