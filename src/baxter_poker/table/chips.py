"""Making amounts out of chips. Counts are by colour, in the order of the table file."""

from __future__ import annotations

from typing import Iterator, Sequence, Tuple

from baxter_poker.table.layout import Chips

Counts = Tuple[int, ...]


def worth(chips: Chips, counts: Sequence[int]) -> int:
    return sum(count * value for count, value in zip(counts, chips.values))


def fewest(chips: Chips, amount: int, available: Sequence[int] | None = None) -> Counts | None:
    """The fewest chips that make `amount`, or None if those available cannot.

    Taking the largest first is best, since each value is a multiple of the one before.
    """
    counts = [0] * len(chips.stacks)
    for index in reversed(range(len(counts))):
        wanted = amount // chips.values[index]
        counts[index] = wanted if available is None else min(wanted, available[index])
        amount -= counts[index] * chips.values[index]
    return None if amount else tuple(counts)


def stock(chips: Chips, amount: int) -> Counts:
    """`amount` with as many small chips as the stacks hold, so that change is seldom needed."""
    counts = []
    for value, next_value in zip(chips.values, chips.values[1:]):
        step = next_value // value
        odd = amount // value % step
        room = min(max(chips.tallest_stack, odd), amount // value)
        counts.append(odd + (room - odd) // step * step)
        amount -= counts[-1] * value
    return (*counts, amount // chips.values[-1])


def bank_float(chips: Chips) -> Counts:
    """What the bank starts with: as much room as chips, of each colour."""
    return (chips.tallest_stack // 2,) * len(chips.stacks)


def ways(chips: Chips, amount: int, colour: int = 0) -> Iterator[Counts]:
    """Every way to make `amount`, from that colour up, with no pile too tall."""
    value, *larger = chips.values[colour:]
    for count in range(min(amount // value, chips.tallest_stack) + 1):
        left = amount - count * value
        if larger and left % larger[0] == 0:
            yield from ((count, *rest) for rest in ways(chips, left, colour + 1))
        elif not left:
            yield (count,)


def describe(chips: Chips, counts: Sequence[int]) -> str:
    """Such as `2 white and 1 blue`. Counts below 1 are left out."""
    parts = [f"{n} {stack.colour}" for n, stack in zip(counts, chips.stacks) if n > 0]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
