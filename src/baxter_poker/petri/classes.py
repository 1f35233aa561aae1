"""The linear state class graph of a time Petri net (Berthomieu and Menasche).

A class is a marking and a firing domain. That alone cannot tell when a priority applies, so a
transition that outranks others has a second event: its interval opens, and it blocks them.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Iterator, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.petri import domains
from baxter_poker.petri.net import Interval, Marking, Net
from baxter_poker.petri.rules import compile_rules

_REMEMBERED_NUMBERS = 2**23
"""Bounds each cache of the work that classes share when they differ only in their domains."""


class Event(NamedTuple):
    transition: str
    fires: bool
    """Otherwise its interval opens."""


class StateClass(NamedTuple):
    tokens: tuple[int, ...]
    """By place, in the net's order."""
    events: tuple[Event, ...]
    """Those pending, in the domain's order. There are none only in a deadlock."""
    domain: bytes


class ClassGraph:
    """Makes classes as they are asked for."""

    def __init__(self, net: Net) -> None:
        self._net = net
        self._rules = compile_rules(net)
        intervals = {name: transition.interval for name, transition in net.transitions.items()}
        longest = max((one.latest or one.earliest for one in intervals.values()), default=0)
        self._type = np.min_scalar_type(-2 * longest - 3)
        self._infinity = int(np.iinfo(self._type).max)
        outranking = {higher for higher, _ in net.priorities}
        timings = {Event(name, True): interval for name, interval in intervals.items()}
        for name in outranking:
            earliest, _, open_start, _ = intervals[name]
            if earliest or open_start:
                timings[Event(name, False)] = Interval(earliest, earliest)
        self._fresh: dict[str, dict[Event, tuple[int, int, int]]] = {name: {} for name in intervals}
        for event, interval in timings.items():
            self._fresh[event.transition][event] = domains.fresh_time(interval, self._infinity)
        entries = _REMEMBERED_NUMBERS // (len(net.places) + 5 * len(timings) + 64)
        self._outcome = lru_cache(entries)(self._find_outcome)
        self._unblocked = lru_cache(entries // (len(timings) + 1) + 1)(self._find_unblocked)

    def first(self, marking: Marking) -> StateClass:
        tokens = {place: marking.get(place, 0) for place in self._net.places}
        enabled = (name for name, rule in self._rules.items() if rule.enabled(tokens))
        events, plan = _order({e: row for name in enabled for e, row in self._fresh[name].items()})
        nothing = np.ones((1, 1), np.int64)
        domain = domains.advance(nothing, 0, nothing[0], plan, self._infinity)
        return StateClass(tuple(tokens.values()), events, domain.astype(self._type).tobytes())

    def successors(self, state: StateClass) -> Iterator[tuple[Event, StateClass]]:
        infinity, size = self._infinity, len(state.events) + 1
        domain = np.frombuffer(state.domain, self._type).astype(np.int64).reshape(size, size)
        for index, leads in self._unblocked(state.events):
            if domains.can_be_first(domain, index, leads, infinity):
                tokens, events, plan = self._outcome(state.tokens, state.events, index)
                after = domains.advance(domain, index, leads, plan, infinity).astype(self._type)
                yield state.events[index - 1], StateClass(tokens, events, after.tobytes())

    def _find_unblocked(self, events: tuple[Event, ...]) -> list[tuple[int, NDArray[Any]]]:
        """The events that no priority rules out, and how each must lead the others to be first."""
        unblocked = []
        waiting = {name for name, fires in events if not fires}
        blocking = {name for name, _ in events} - waiting
        for index, event in enumerate(events, 1):
            superiors = self._rules[event.transition].superiors if event.fires else frozenset()
            if superiors.isdisjoint(blocking):
                leads = np.full(len(events), domains.AT_MOST_ZERO, np.int64)
                for name in superiors & waiting:
                    if not self._net.transitions[name].interval.open_start:
                        leads[events.index(Event(name, False))] = domains.BELOW_ZERO
                unblocked.append((index, leads))
        return unblocked

    def _find_outcome(
        self, tokens: tuple[int, ...], events: tuple[Event, ...], index: int
    ) -> tuple[tuple[int, ...], tuple[Event, ...], NDArray[Any]]:
        """The tokens, the pending events and the plan of their domain, after one event."""
        marking, event = dict(zip(self._net.places, tokens)), events[index - 1]
        times = {other: (old, 0, 0) for old, other in enumerate(events, 1) if old != index}
        if event.fires:
            enabled = (other.transition for other in times)
            kept, started = self._rules[event.transition].fire(marking, enabled, self._rules)
            times = {other: row for other, row in times.items() if other.transition in kept}
            for name in started:
                times.update(self._fresh[name])
        pending, plan = _order(times)
        return tuple(marking.values()), pending, plan


def _order(times: dict[Event, tuple[int, int, int]]) -> tuple[tuple[Event, ...], NDArray[Any]]:
    events = tuple(sorted(times))
    return events, np.array([times[event] for event in events], np.int64).reshape(-1, 3)
