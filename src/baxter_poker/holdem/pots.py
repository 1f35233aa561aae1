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
    """Chips won by each seat. Odd chips go to the first winner left of the button.

    Pots with the same winners are split as one. pokerkit does both, so histories replay exactly.
    """
    prizes: dict[tuple[int, ...], int] = {}
    for pot in pots:
        best = max([strengths[seat] for seat in pot.seats])
        winners = tuple([seat for seat in pot.seats if strengths[seat] == best])
        prizes[winners] = prizes.get(winners, 0) + pot.amount
    won = [0] * seats
    for winners, prize in prizes.items():
        share, odd_chips = divmod(prize, len(winners))
        won[winners[0]] += odd_chips
        for seat in winners:
            won[seat] += share
    return won
