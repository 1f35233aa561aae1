"""Every marking that a net can reach when its intervals are ignored."""

from __future__ import annotations

from itertools import accumulate
from typing import Any, Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from baxter_poker.petri import marking_search as search
from baxter_poker.petri.net import Net, superiors
from baxter_poker.petri.report import (
    SAMPLES,
    Analysis,
    Limits,
    Step,
    TooBigError,
    refuse_if_unbounded,
)

_FIELD_WIDTHS = (1, 2, 4, 8, 16, 32, 62)
_FIRST_ROWS = 2**12
_CHECKS_PER_BATCH = 2**23
"""Compiled code cannot be interrupted, so it returns after trying about so many transitions."""


def explore_markings(net: Net, limits: Limits, progress: Callable[[int], object]) -> Analysis:
    """Narrow fields are faster and smaller, so start narrow, and again when a place overflows."""
    for width in _FIELD_WIDTHS:
        if max(net.marking.values(), default=0) < 2**width:
            analysis = _Explorer(net, width, limits).explore(progress)
            if analysis is not None:
                return analysis
    raise TooBigError(f"a place passes the limit of {2**width - 1:,} tokens; use smaller weights")


class _Explorer:
    def __init__(self, net: Net, width: int, limits: Limits) -> None:
        self._net, self._limits = net, limits
        self._transitions = list(net.transitions)
        self._words, fields = np.divmod(np.arange(len(net.places)), 64 // width)
        self._shifts = fields * width
        self._rules = self._compile(mask=2**width - 1)
        tokens = np.array([place.tokens for place in net.places.values()], np.int64)
        rows = np.zeros((1, self._words.max(initial=0) + 1), np.int64)
        np.add.at(rows[0], self._words, tokens << self._shifts)
        origins, slots = np.zeros((1, 2), np.int32), np.zeros(0, np.int32)
        counts, fired = np.array([1, 0, 0, -1], np.int64), np.zeros(len(net.transitions), np.bool_)
        self._graph = search.Graph(rows, origins, slots, counts, tokens, fired)

    def explore(self, progress: Callable[[int], object]) -> Analysis | None:
        """None if the fields are too narrow."""
        counts = self._graph.counts
        batch = _CHECKS_PER_BATCH // (len(self._transitions) + 1) + 1
        while counts[search.EXPANDED] < counts[search.FOUND]:
            outcome = search.expand(self._rules, self._graph, batch)
            if outcome == search.OVERFLOW:
                return None
            if outcome == search.FULL or counts[search.FOUND] > self._limits.markings:
                self._grow()
            progress(int(counts[search.FOUND]))
        found, _, edges, dead_row = counts.tolist()
        bounds = dict(zip(self._net.places, self._graph.bounds.tolist()))
        dead = tuple(name for name, fired in zip(self._transitions, self._graph.fired) if not fired)
        deadlock = tuple(map(self._reached_by, self._path_to(dead_row)))[::-1]
        return Analysis(found, edges, found, bounds, dead, None if dead_row < 0 else deadlock)

    def _grow(self) -> None:
        old, limits = self._graph, self._limits
        found = int(old.counts[search.FOUND])
        for row in range(found - 1, 0, -(found // (2 * SAMPLES) + 1))[:SAMPLES]:
            refuse_if_unbounded(
                self._net, map(self._step, self._path_to(row)), f"{found:,} markings"
            )
        if found > limits.markings:
            raise TooBigError.of_states(limits.markings, "markings")
        # A row has an origin and up to four slots, and the old rows live on while they are copied.
        affordable = limits.megabytes * 10**6 // (old.rows[0].nbytes * 3 // 2 + 28)
        size = min(max(2 * found, _FIRST_ROWS), limits.markings + 1, affordable)
        if size <= found:
            raise TooBigError.of_memory(limits.megabytes, found, "markings")
        rows, origins = np.empty((size, old.rows.shape[1]), np.int64), np.empty((size, 2), np.int32)
        rows[:found], origins[:found] = old.rows, old.origins
        slots = np.full(2 ** (2 * size - 1).bit_length(), -1, np.int32)
        search.index_rows(rows, found, slots)
        self._graph = old._replace(rows=rows, origins=origins, slots=slots)

    def _path_to(self, row: int) -> Iterator[int]:
        """Backwards, and without the first marking."""
        while row > 0:
            yield row
            row = int(self._graph.origins[row, 0])

    def _reached_by(self, row: int) -> str:
        return self._transitions[int(self._graph.origins[row, 1])]

    def _step(self, row: int) -> Step:
        tokens = (self._graph.rows[row, self._words] >> self._shifts) & self._rules.mask
        return Step(tokens.tolist(), None, self._reached_by(row))

    def _compile(self, mask: int) -> search.Rules:
        net = self._net
        index = {name: number for number, name in enumerate(net.places)}
        field = dict(zip(net.places, zip(self._words.tolist(), self._shifts.tolist())))
        guards = [
            [(*field[place], weight, mask) for place, weight in one.needs.items()]
            + [(*field[place], 0, weight - 1) for place, weight in one.inhibitors.items()]
            for one in net.transitions.values()
        ]
        changes = [
            [(*field[place], index[place], added) for place, added in one.effect.items()]
            for one in net.transitions.values()
        ]
        number = {name: position for position, name in enumerate(net.transitions)}
        above = superiors(net.priorities)
        ranks = [[(number[other],) for other in above.get(name, ())] for name in net.transitions]
        return search.Rules(mask, *_table(guards, 4), *_table(changes, 4), *_table(ranks, 1))


def _table(
    groups: Sequence[Sequence[Sequence[int]]], columns: int
) -> tuple[NDArray[Any], NDArray[Any]]:
    starts = np.array([0, *accumulate(map(len, groups))], np.int64)
    rows = np.array([row for group in groups for row in group], np.int64)
    return starts, rows.reshape(-1, columns)
