"""A lab's chips, with blinds and a buy-in that suit them."""

from __future__ import annotations

import math
from typing import Sequence

from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.table.checks import TALLEST_STACK, unplayable_chips
from baxter_poker.table.chips import largest_buy_in
from baxter_poker.table.layout import Chips, ChipStack, Money, Table

_USUAL_BUY_IN = 50  # big blinds


def with_chips(
    table: Table,
    values: Sequence[tuple[str, int]] = (),
    blinds: tuple[int, int] | None = None,
    buy_in: int | None = None,
) -> Table:
    """`values` are by colour. Whatever is not given follows from the smallest chip."""
    chips = _stacked(table.chips, values) if values else table.chips
    small, big = blinds or (chips.smallest, 2 * chips.smallest)
    for name, amount in {"small blind": small, "big blind": big, "buy-in": buy_in or 0}.items():
        if amount % chips.smallest:
            raise InputError(f"the {name} is {amount}; use a multiple of {chips.smallest}")
    if not 0 < small <= big <= (buy_in or big):
        raise InputError("give a small blind, a big blind and a buy-in that rise in that order")
    wanted = buy_in or _USUAL_BUY_IN * big
    if largest_buy_in(chips, table.most_players, wanted) < wanted:
        chips = replace(chips, tallest_stack=TALLEST_STACK)
    most = largest_buy_in(chips, table.most_players, wanted)
    if most < (buy_in or big):
        raise InputError(
            f"stacks of these chips hold a buy-in of {most} at most; play for less, or add a "
            f"colour so that no chip is worth over {TALLEST_STACK} of the one before"
        )
    return replace(table, chips=chips, stakes=Money(small, big, buy_in or most - most % big))


def _stacked(chips: Chips, values: Sequence[tuple[str, int]]) -> Chips:
    """Colours beyond the shipped row go in rows nearer to Baxter."""
    row = [stack.at for stack in chips.stacks]
    pitch = math.dist(*row[:2])
    places = [(x - behind * pitch, y) for behind in range(len(values)) for x, y in row]
    rising = sorted(values, key=lambda pair: pair[1])
    chips = replace(chips, stacks=tuple(ChipStack(*pair, at) for pair, at in zip(rising, places)))
    for key, problem in unplayable_chips(chips):
        raise InputError(f"{'the chips' if key == 'chips.stacks' else 'one chip'} {problem}")
    return chips
