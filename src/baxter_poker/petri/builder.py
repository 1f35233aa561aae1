"""Putting a net together from declarations that come in any order, and may repeat."""

from __future__ import annotations

from dataclasses import dataclass, field

from baxter_poker.errors import InputError
from baxter_poker.petri.net import (
    ANY_TIME,
    MAX_NUMBER,
    Arc,
    Interval,
    Net,
    Note,
    Place,
    Transition,
    superiors,
)


class NetFileError(InputError):
    """A file does not hold a net."""

    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(source, line, problem)

    def __str__(self) -> str:
        return "{}, line {}: {}".format(*self.args)


@dataclass
class DraftPlace:
    module: str
    label: str = ""
    tokens: int = 0

    def add_tokens(self, count: int) -> None:
        self.tokens = _within_limit(self.tokens + count)


@dataclass
class DraftTransition:
    module: str
    label: str = ""
    interval: Interval = ANY_TIME
    arcs: dict[Arc, dict[str, int]] = field(default_factory=lambda: {kind: {} for kind in Arc})

    def restrict(self, interval: Interval) -> None:
        if interval.empty:
            raise InputError(f"the interval {interval} holds no time; write one like [2,5]")
        if self.interval.intersect(interval).empty:
            raise InputError(f"{interval} misses the earlier interval {self.interval}; keep one")
        self.interval = self.interval.intersect(interval)


class NetBuilder:
    """Naming a node creates it, in the current `module`. The readers add the line to any error."""

    def __init__(self) -> None:
        self.name = ""
        self.module = ""
        self.places: dict[str, DraftPlace] = {}
        self.transitions: dict[str, DraftTransition] = {}
        self.notes: list[Note] = []
        self._priorities: set[tuple[str, str]] = set()
        self._outranking: set[str] = set()
        self._outranked: set[str] = set()

    def place(self, name: str) -> DraftPlace:
        if name not in self.places:
            self.places[name] = DraftPlace(self.module)
        return self.places[name]

    def transition(self, name: str) -> DraftTransition:
        if name not in self.transitions:
            self.transitions[name] = DraftTransition(self.module)
        return self.transitions[name]

    def connect(self, place: str, transition: str, kind: Arc, weight: int) -> None:
        """Plain arcs add up; of two tests or two inhibitors, the stricter holds."""
        self.place(place)
        arcs = self.transition(transition).arcs[kind]
        if kind is Arc.INHIBITOR:
            arcs[place] = min(weight, arcs.get(place, weight))
        elif weight:
            before = arcs.get(place, 0)
            arcs[place] = _within_limit(
                max(before, weight) if kind is Arc.TEST else before + weight
            )

    def prioritise(self, higher: str, lower: str) -> None:
        self.transition(higher)
        self.transition(lower)
        self._priorities.add((higher, lower))
        self._outranking.add(higher)
        self._outranked.add(lower)
        may_close_cycle = higher in self._outranked and lower in self._outranking
        if may_close_cycle and higher in superiors(self._priorities)[higher]:
            raise InputError(f"{higher!r} would outrank itself; break the cycle of priorities")

    def build(self) -> Net:
        if not self.places and not self.transitions:
            raise InputError("there is no place or transition; give a file that holds a net")
        places = {name: Place(p.tokens, p.label, p.module) for name, p in self.places.items()}
        transitions = {name: _finish(draft) for name, draft in self.transitions.items()}
        return Net(self.name, places, transitions, frozenset(self._priorities), tuple(self.notes))


def parse_number(digits: str, unit: int = 1) -> int:
    if not (digits.isascii() and digits.isdigit()):
        raise InputError(f"{digits[:40]!r} is not a whole number; write one like 3")
    # Python refuses to convert thousands of digits, and twenty are too many already.
    return _within_limit(int(digits.lstrip("0")[:20] or 0) * unit)


def _within_limit(number: int) -> int:
    if number > MAX_NUMBER:
        raise InputError(f"a number is over the limit of {MAX_NUMBER:,}; use a smaller one")
    return number


def _finish(draft: DraftTransition) -> Transition:
    inputs, outputs, tests, inhibitors = (draft.arcs[kind] for kind in Arc)
    return Transition(inputs, outputs, tests, inhibitors, draft.interval, draft.label, draft.module)
