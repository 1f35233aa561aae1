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
    def rivals(self) -> list[int]:
        """The seats of those players."""
        return [seat for seat, out in enumerate(self.folded) if not out and seat != self.seat]

    @property
    def raises(self) -> int:
        """Bets and raises made on this street, not counting the blinds."""
        count = 0
        for move in reversed(self.moves):
            if move.street is not self.street:
                break
            count += move.action.aggressive
        return count

    @property
    def pot_odds(self) -> float:
        """The share of the pot that a call must win to break even."""
        to_call = self.options.to_call
        if not to_call:
            return 0.0
        pot = self.pot + to_call
        if to_call == self.stacks[self.seat]:  # all in, so it cannot win what it does not match
            matched = self.bets[self.seat] + to_call
            pot -= sum(bet - matched for bet in self.bets if bet > matched)
        return to_call / pot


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
