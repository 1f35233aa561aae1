"""Running a net in dense time, one firing after another.

Time is strong: it cannot pass the end of an enabled transition's interval.
"""

from __future__ import annotations

import math
from fractions import Fraction
from random import Random
from typing import Iterable, Tuple, Union

from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.petri.net import Marking, Net
from baxter_poker.petri.rules import compile_rules

Time = Union[int, Fraction]
_Instant = Tuple[Time, int]
"""A time, and whether just before it (-1), exactly then (0) or just after it (1) is meant."""

_NEVER: _Instant = (10**100, 0)


class Engine:
    """A net made ready to run. Make one, and start as many runs from it as you like."""

    def __init__(self, net: Net) -> None:
        self.net = net
        self._rules = compile_rules(net)

    def start(self, marking: Marking | None = None) -> Run:
        """A run at time 0, from the net's own marking or from this one in its place."""
        return Run(self, self.net.marking if marking is None else marking)


class Run:
    """The tokens and the clocks of a running net."""

    def __init__(self, engine: Engine, marking: Marking) -> None:
        self.now: Time = 0
        self._net, self._rules = engine.net, engine._rules
        self._tokens = dict.fromkeys(self._net.places, 0)
        for place, count in marking.items():
            if place not in self._tokens:
                raise UnknownNameError("place", place, self._tokens)
            self._tokens[place] = count
        self._intervals: dict[str, tuple[_Instant, _Instant]] = {}
        """The interval of each enabled transition, in absolute time."""
        self._start_clocks(name for name, rule in self._rules.items() if rule.enabled(self._tokens))

    @property
    def marking(self) -> dict[str, int]:
        return {place: count for place, count in self._tokens.items() if count}

    def choices(self) -> list[str]:
        """The transitions that can be the next to fire. There are none only in a deadlock."""
        return list(self._windows())

    def fire(self, name: str, at: Time | None = None) -> None:
        """Fire a transition at a time, or else as early as it can."""
        windows = self._windows()
        if name not in windows:
            remedy = f"choose from {', '.join(map(repr, windows))}" if windows else "nothing can"
            raise InputError(f"{name!r} cannot fire next; {remedy}")
        start, end = windows[name]
        if at is not None and not start <= (at, 0) <= end:
            close = "w[" if end == _NEVER else f"{end[0]}{'[' if end[1] else ']'}"
            window = f"{']' if start[1] else '['}{start[0]},{close}"
            raise InputError(f"{name!r} cannot fire at {at}; choose a time in {window}")
        self._fire(name, _pick_time(start, end, rng=None) if at is None else at)

    def step(self, rng: Random | None = None) -> str | None:
        """Fire whatever comes first, or any choice at any time if `rng` is given.

        Gives the transition's name, or None in a deadlock.
        """
        windows = self._windows()
        if not windows:
            return None
        name = rng.choice(list(windows)) if rng else min(windows, key=lambda one: windows[one][0])
        self._fire(name, _pick_time(*windows[name], rng))
        return name

    def _windows(self) -> dict[str, tuple[_Instant, _Instant]]:
        """From when to when each transition could be the next to fire."""
        intervals, now = self._intervals, (self.now, 0)
        deadline = min([end for _, end in intervals.values()], default=_NEVER)
        windows = {}
        for name, (start, _) in intervals.items():
            if start > deadline:
                continue
            start, end = max(start, now), deadline
            for superior in self._rules[name].superiors.intersection(intervals):
                time, side = intervals[superior][0]
                end = min(end, (time, side - 1))
            if start <= end:
                windows[name] = start, end
        return windows

    def _fire(self, name: str, time: Time) -> None:
        self.now = time
        kept, started = self._rules[name].fire(self._tokens, self._intervals, self._rules)
        self._intervals = {one: times for one, times in self._intervals.items() if one in kept}
        self._start_clocks(started)

    def _start_clocks(self, names: Iterable[str]) -> None:
        for name in names:
            earliest, latest, open_start, open_end = self._net.transitions[name].interval
            end = _NEVER if latest is None else (self.now + latest, -open_end)
            self._intervals[name] = (self.now + earliest, open_start), end


def _pick_time(start: _Instant, end: _Instant, rng: Random | None) -> Time:
    """A time in a window: a whole number if there is one, or else a half, a quarter..."""
    if start == end or (rng is None and not start[1]):
        return start[0]
    ticks = 1
    while True:
        first = math.floor(start[0] * ticks) + 1 if start[1] else math.ceil(start[0] * ticks)
        last = math.ceil(end[0] * ticks) - 1 if end[1] else math.floor(end[0] * ticks)
        if first <= last:
            break
        ticks *= 2
    if rng is not None and end == _NEVER:
        first += int(rng.expovariate(1))
    elif rng is not None:
        first = rng.randint(first, last)
    return first if ticks == 1 else Fraction(first, ticks)
