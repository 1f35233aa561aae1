"""The compiled breadth-first search of a reachability graph.

A marking is a row of 64-bit words, with a field of equal width for each place. The rows are both
the set of markings seen and the queue of those still to expand.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.jit import compiled

PAUSED, FULL, OVERFLOW = range(3)
"""Why `expand` returned."""
FOUND, EXPANDED, EDGES, DEADLOCK = range(4)
"""Indices into `Graph.counts`. The last holds the first dead marking's row, or -1."""


class Rules(NamedTuple):
    """The transitions. Each has the rows of a table from `starts[t]` up to `starts[t + 1]`."""

    mask: int
    """The most tokens that a field can hold."""
    guard_starts: NDArray[Any]
    guards: NDArray[Any]
    """Word, shift, and the fewest and most tokens that enable it."""
    change_starts: NDArray[Any]
    changes: NDArray[Any]
    """Word, shift, place, and the tokens added."""
    superior_starts: NDArray[Any]
    superiors: NDArray[Any]


class Graph(NamedTuple):
    rows: NDArray[Any]
    origins: NDArray[Any]
    """For each row, the row and the transition from which it was first reached."""
    slots: NDArray[Any]
    """A hash table of row numbers, -1 where free. Its length is a power of two."""
    counts: NDArray[Any]
    bounds: NDArray[Any]
    fired: NDArray[Any]


@compiled
def _first_slot(rows: NDArray[Any], row: int, slots: int) -> int:
    mixed = np.uint64(0)
    for word in range(rows.shape[1]):
        mixed = (mixed ^ np.uint64(rows[row, word])) * np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
        mixed ^= mixed >> np.uint64(32)
    return int(np.int64(mixed >> np.uint64(1)) & (slots - 1))


@compiled
def index_rows(rows: NDArray[Any], count: int, slots: NDArray[Any]) -> None:
    """Enter distinct rows in an empty hash table."""
    for row in range(count):
        slot = _first_slot(rows, row, len(slots))
        while slots[slot] >= 0:
            slot = (slot + 1) & (len(slots) - 1)
        slots[slot] = row


@compiled
def expand(rules: Rules, graph: Graph, batch: int) -> int:
    """Find the successors of up to `batch` markings. A marking cut short can be done again.

    It is one function since numba counts references to each array that a call is handed.
    """
    mask, guard_starts, guards, change_starts, changes, superior_starts, superiors = rules
    rows, origins, slots, counts, bounds, fired = graph
    enabled = np.zeros(len(fired), np.bool_)
    words = rows.shape[1]
    for _ in range(batch):
        row, edges = counts[EXPANDED], 0
        if row == counts[FOUND]:
            break
        for transition in range(len(fired)):
            enabled[transition] = True
            for guard in range(guard_starts[transition], guard_starts[transition + 1]):
                tokens = (rows[row, guards[guard, 0]] >> guards[guard, 1]) & mask
                if tokens < guards[guard, 2] or tokens > guards[guard, 3]:
                    enabled[transition] = False
                    break
        for transition in range(len(fired)):
            may_fire = enabled[transition]
            for superior in range(superior_starts[transition], superior_starts[transition + 1]):
                may_fire &= not enabled[superiors[superior, 0]]
            if not may_fire:
                continue
            # The successor is made in the first free row, and stays there if it is new.
            new = counts[FOUND]
            if new == len(rows):
                return FULL
            for word in range(words):
                rows[new, word] = rows[row, word]
            for change in range(change_starts[transition], change_starts[transition + 1]):
                word, shift, added = changes[change, 0], changes[change, 1], changes[change, 3]
                tokens = ((rows[row, word] >> shift) & mask) + added
                if tokens > mask:
                    return OVERFLOW
                bounds[changes[change, 2]] = max(bounds[changes[change, 2]], tokens)
                rows[new, word] += added << shift
            edges += 1
            fired[transition] = True
            slot = _first_slot(rows, new, len(slots))
            while slots[slot] >= 0:
                word = 0
                while word < words and rows[slots[slot], word] == rows[new, word]:
                    word += 1
                if word == words:
                    break
                slot = (slot + 1) & (len(slots) - 1)
            if slots[slot] < 0:
                slots[slot], origins[new, 0], origins[new, 1] = new, row, transition
                counts[FOUND] += 1
        if edges == 0 and counts[DEADLOCK] < 0:
            counts[DEADLOCK] = row
        counts[EDGES] += edges
        counts[EXPANDED] += 1
    return PAUSED
