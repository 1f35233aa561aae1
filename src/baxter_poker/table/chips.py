"""Making amounts out of chips. Counts are by colour, in the order of the table file."""

from __future__ import annotations

from functools import reduce
from math import gcd
from operator import mul
from typing import Iterator, Sequence, Tuple

from baxter_poker.table.layout import Chips

Counts = Tuple[int, ...]


def worth(chips: Chips, counts: Sequence[int]) -> int:
    return sum(map(mul, counts, chips.values))


def fewest(chips: Chips, amount: int, available: Sequence[int] | None = None) -> Counts | None:
    """`amount` in the largest chips that make it, or None if those available cannot."""
    most = [amount] * len(chips.stacks) if available is None else available
    return next((way[::-1] for way in _ways(chips.values[::-1], most[::-1], amount)), None)


def stock(chips: Chips, amount: int) -> Counts:
    """`amount` with as many small chips as the stacks hold, so that change is seldom needed."""
    return next(ways(chips, amount), None) or fewest(chips, amount) or ()


def bank_float(chips: Chips) -> Counts:
    """What the bank starts with: as much room as chips, of each colour."""
    return (chips.tallest_stack // 2,) * len(chips.stacks)


def ways(chips: Chips, amount: int) -> Iterator[Counts]:
    """Every way to make `amount` with no pile too tall, those with most small chips first."""
    return _ways(chips.values, [chips.tallest_stack] * len(chips.stacks), amount)


def capacity(chips: Chips, enough: int) -> int:
    """The stacks can hold every amount up to this one. The search ends at `enough`."""
    amounts = range(chips.smallest, enough + 1, chips.smallest)
    return next((n - chips.smallest for n in amounts if not any(ways(chips, n))), enough)


def largest_buy_in(chips: Chips, players: int, wanted: int) -> int:
    """Up to what is `wanted`. Baxter's stacks must hold every chip in the game."""
    return capacity(chips, players * wanted) // (players * chips.smallest) * chips.smallest


def describe(chips: Chips, counts: Sequence[int]) -> str:
    """Such as `2 white and 1 blue`. Counts below 1 are left out."""
    parts = [f"{n} {stack.colour}" for n, stack in zip(counts, chips.stacks) if n > 0]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _ways(values: Sequence[int], most: Sequence[int], amount: int) -> Iterator[Counts]:
    """Those with most of the first value come first."""
    if not values:
        yield from [()] * (amount == 0)
    elif amount % reduce(gcd, values) == 0 and amount <= sum(map(mul, values, most)):
        for count in range(min(amount // values[0], most[0]), -1, -1):
            rests = _ways(values[1:], most[1:], amount - count * values[0])
            yield from ((count, *rest) for rest in rests)
