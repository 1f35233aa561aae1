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


def prizes(pots: Sequence[Pot], strengths: Mapping[int, int]) -> dict[tuple[int, ...], int]:
    """What each set of winners shares, the main pot's first."""
    shared: dict[tuple[int, ...], int] = {}
    for pot in pots:
        best = max([strengths[seat] for seat in pot.seats])
        winners = tuple([seat for seat in pot.seats if strengths[seat] == best])
        shared[winners] = shared.get(winners, 0) + pot.amount
    return shared


def award(
    pots: Sequence[Pot], strengths: Mapping[int, int], seats: int, chip: int = 1
) -> list[int]:
    """Won by each seat, in whole chips. Odd ones go to the first winner left of the button.

    Pots with the same winners are split as one. pokerkit does both, so histories replay exactly.
    """
    won = [0] * seats
    for winners, prize in prizes(pots, strengths).items():
        share = prize // (len(winners) * chip) * chip
        won[winners[0]] += prize - share * len(winners)
        for seat in winners:
            won[seat] += share
    return won
