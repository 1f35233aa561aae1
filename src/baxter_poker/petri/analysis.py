"""Exploring all that a net can do: its states, bounds, dead transitions and deadlocks."""

from __future__ import annotations

from typing import Callable, Iterator

from baxter_poker.petri.classes import ClassGraph, Event, StateClass
from baxter_poker.petri.net import Net
from baxter_poker.petri.reachability import explore_markings
from baxter_poker.petri.report import (
    SAMPLES,
    Analysis,
    Limits,
    Step,
    TooBigError,
    refuse_if_unbounded,
)

_DEFAULT_LIMITS = Limits()
_FIRST_CHECK = 4096
_PROGRESS_EVERY = 1024
_BYTES_PER_CLASS, _BYTES_PER_MARKING = 300, 200
"""What Python spends on each besides its numbers, roughly."""


def analyse(
    net: Net, limits: Limits = _DEFAULT_LIMITS, progress: Callable[[int], object] = lambda _: None
) -> Analysis:
    """Raises `TooBigError` at a limit. To ignore the intervals, pass `net.without_time()`."""
    if net.timed:
        return _ClassSearch(net, limits).explore(progress)
    return explore_markings(net, limits, progress)


class _ClassSearch:
    def __init__(self, net: Net, limits: Limits) -> None:
        self._net, self._limits = net, limits
        self._graph = ClassGraph(net)
        self._queue: list[StateClass] = []
        self._origins: dict[StateClass, tuple[StateClass, Event] | None] = {}
        self._markings: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._bytes = 0
        self._next_check = _FIRST_CHECK

    def explore(self, progress: Callable[[int], object]) -> Analysis:
        edges, fired = 0, set()
        self._add(self._graph.first(self._net.marking), None)
        for expanded, state in enumerate(self._queue):
            for event, successor in self._graph.successors(state):
                edges += 1
                fired.add(event)
                if successor not in self._origins:
                    self._add(successor, (state, event))
            if expanded % _PROGRESS_EVERY == 0:
                progress(len(self._queue))
        bounds = dict(zip(self._net.places, map(max, zip(*self._markings))))
        dead = tuple(name for name in self._net.transitions if Event(name, True) not in fired)
        return Analysis(
            len(self._queue), edges, len(self._markings), bounds, dead, self._deadlock()
        )

    def _add(self, state: StateClass, origin: tuple[StateClass, Event] | None) -> None:
        if state.tokens not in self._markings:
            self._markings[state.tokens] = state.tokens
            self._bytes += _BYTES_PER_MARKING + 8 * len(state.tokens)
        state = state._replace(tokens=self._markings[state.tokens])
        self._origins[state] = origin
        self._queue.append(state)
        self._bytes += _BYTES_PER_CLASS + len(state.domain) + 8 * len(state.events)
        found, limits = len(self._queue), self._limits
        if found == self._next_check:
            self._next_check *= 2
            self._refuse_if_unbounded()
        if found > limits.state_classes:
            raise TooBigError.of_states(limits.state_classes, "state classes")
        if self._bytes > limits.megabytes * 10**6:
            raise TooBigError.of_memory(limits.megabytes, found, "state classes")

    def _refuse_if_unbounded(self) -> None:
        found = len(self._queue)
        for state in self._queue[: found // 2 : -(found // (2 * SAMPLES))]:
            refuse_if_unbounded(self._net, self._path_to(state), f"{found:,} state classes")

    def _deadlock(self) -> tuple[str, ...] | None:
        for state in self._queue:
            if not state.events:
                return tuple(step.reached_by for step in self._path_to(state))[::-1]
        return None

    def _path_to(self, state: StateClass) -> Iterator[Step]:
        """Its firings, backwards."""
        while origin := self._origins[state]:
            parent, event = origin
            if event.fires:
                yield Step(state.tokens, (state.events, state.domain), event.transition)
            state = parent
