"""Sharing chips out in the fewest moves, with a bank to make change and to keep piles low."""

from __future__ import annotations

import math
from heapq import nsmallest
from itertools import product
from typing import Iterable, NamedTuple, Sequence

from baxter_poker.interfaces.goals import Piece
from baxter_poker.table.chips import Counts, fewest, ways, worth
from baxter_poker.table.layout import Chips
from baxter_poker.table.spots import Spot

_NEAREST = 40  # of the ways to make an amount; five colours have hundreds


class Chip(NamedTuple):
    colour: int
    piece: Piece


class Piles(NamedTuple):
    """One for each colour."""

    area: Spot
    counts: Counts

    def above(self, chips: Chips, kept: Sequence[int]) -> list[Chip]:
        """The chips that lie on top of `kept`, highest first."""
        return [
            Chip(colour, Piece(self.area.at(stack.colour), level))
            for colour, stack in enumerate(chips.stacks)
            for level in reversed(range(kept[colour], self.counts[colour]))
        ]


class Plan(NamedTuple):
    piles: Counts
    bank: Counts
    moves: list[tuple[Piece, Piece | None]]
    """From where to where. None is to the person, after all the loose chips that leave."""
    staying: list[Piece]
    """Loose chips that the person keeps."""


def plan_shares(
    chips: Chips,
    piles: Piles,
    bank: Piles,
    amount: int,
    piled: Sequence[Chip],
    loose: Sequence[Chip],
    to_pay: int = 0,
) -> Plan | None:
    """Make `piles` worth `amount`, in chips that can pay `to_pay`. The bank keeps its worth.

    Every `piled` chip has to be moved, in the order given. `loose` ones lie with the person.
    """
    now = (piles.counts, bank.counts)
    supply, spare = (_counted(chips, heap) for heap in (piled, loose))
    everything = [sum(counts) for counts in zip(piles.counts, supply, spare)]
    able = (way for way in ways(chips, amount) if fewest(chips, to_pay, way) is not None)
    banks = _nearest(ways(chips, worth(chips, bank.counts)), bank.counts)
    options = product(_nearest(able, everything), banks)
    costs = {then: _count_moves(now, then, supply, spare) for then in options}
    if min(costs.values(), default=math.inf) == math.inf:
        return None
    then = min(costs, key=costs.__getitem__)
    sources = [*piled, *piles.above(chips, then[0]), *bank.above(chips, then[1])]
    gaps = [
        *Piles(piles.area, then[0]).above(chips, piles.counts)[::-1],
        *Piles(bank.area, then[1]).above(chips, bank.counts)[::-1],
    ]
    short = [a - b for a, b in zip(_counted(chips, gaps), _counted(chips, sources))]
    leaving = [
        chip
        for colour, count in enumerate(short)
        for chip in [chip for chip in loose if chip.colour == colour][: max(count, 0)]
    ]
    moves = [(chip.piece, _fill(gaps, chip.colour)) for chip in leaving + sources]
    return Plan(*then, moves, [chip.piece for chip in loose if chip not in leaving])


def _count_moves(
    now: Sequence[Counts], then: Sequence[Counts], piled: Counts, loose: Counts
) -> float:
    moves = 0
    for colour, supply in enumerate(piled):
        changes = [after[colour] - before[colour] for before, after in zip(now, then)]
        if sum(changes) > supply + loose[colour]:
            return math.inf
        arriving = sum(change for change in changes if change > 0)
        moves += arriving + max(supply - sum(changes), 0)
    return moves


def _fill(gaps: list[Chip], colour: int) -> Piece | None:
    gap = next((gap for gap in gaps if gap.colour == colour), None)
    if gap is None:
        return None
    gaps.remove(gap)
    return gap.piece


def _nearest(options: Iterable[Counts], to: Sequence[int]) -> list[Counts]:
    return nsmallest(_NEAREST, options, lambda way: (sum(abs(a - b) for a, b in zip(way, to)), way))


def _counted(chips: Chips, heap: Sequence[Chip]) -> Counts:
    return tuple(sum(chip.colour == colour for chip in heap) for colour in range(len(chips.stacks)))
