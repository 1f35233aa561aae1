"""Main and side pots, and who gets them."""

from __future__ import annotations

from typing import Mapping, NamedTuple, Sequence


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]
    """Who can win it."""


def form_pots(committed: Sequence[int], contenders: Sequence[int]) -> list[Pot]:
    """The main pot, then the side pots. A bet that nobody matched is a pot with one seat."""
    levels = sorted({committed[seat] for seat in contenders})
    pots = []
    taken = 0
    for level in levels:
        # Folded chips above the last contender's level are dead money in the last pot.
        cap = level if level < levels[-1] else max(committed)
        amount = sum(min(chips, cap) for chips in committed) - taken
        pots.append(Pot(amount, tuple(seat for seat in contenders if committed[seat] >= level)))
        taken += amount
    return pots


def award(pots: Sequence[Pot], strengths: Mapping[int, int], seats: int) -> list[int]:
    """Chips won by each seat. Odd chips go one each to the first winners left of the button."""
    won = [0] * seats
    for pot in pots:
        best = max(strengths[seat] for seat in pot.seats)
        winners = [seat for seat in pot.seats if strengths[seat] == best]
        share, odd_chips = divmod(pot.amount, len(winners))
        for place, seat in enumerate(winners):
            won[seat] += share + (place < odd_chips)
    return won
