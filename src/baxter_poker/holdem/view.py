"""What one seat may know of a hand."""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.holdem.betting import Move, Options, Stakes, Street
from baxter_poker.holdem.cards import Cards


class View(NamedTuple):
    """A decision to make. Seats run clockwise from the button's left; the last has the button."""

    stakes: Stakes
    seat: int
    hole: Cards
    board: Cards
    street: Street
    pot: int
    """Every chip put in so far, this street's bets included."""
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    """Chips put in on this street, by seat."""
    folded: tuple[bool, ...]
    moves: tuple[Move, ...]
    options: Options

    @property
    def opponents(self) -> int:
        """Other players who still hold cards."""
        return self.folded.count(False) - 1

    @property
    def pot_odds(self) -> float:
        """The share of the pot that a call must win to break even."""
        to_call = self.options.to_call
        return to_call / (self.pot + to_call) if to_call else 0.0


class Outcome(NamedTuple):
    """A finished hand, as one seat saw it."""

    stakes: Stakes
    seat: int
    hole: Cards
    board: Cards
    starting_stacks: tuple[int, ...]
    moves: tuple[Move, ...]
    shown: tuple[Cards, ...]
    """Hole cards turned over at the showdown, by seat; empty for the others."""
    net: tuple[int, ...]
