"""What a time Petri net is made of."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Iterable, Iterator, Mapping, NamedTuple

from baxter_poker.errors import UnknownNameError

MAX_NUMBER = 10**15
"""The largest weight, marking or time in a file. Sums of such numbers still fit 64 bits."""

Marking = Mapping[str, int]
"""Tokens by place. A place that is left out is empty."""


class Arc(Enum):
    INPUT = "input"
    OUTPUT = "output"
    TEST = "test"
    INHIBITOR = "inhibitor"


class Interval(NamedTuple):
    """When a transition may fire, counted from the moment at which it was enabled."""

    earliest: int = 0
    latest: int | None = None
    """None if it may wait for ever."""
    open_start: bool = False
    open_end: bool = False

    @property
    def empty(self) -> bool:
        if self.latest is None:
            return False
        return self.earliest + (self.open_start or self.open_end) > self.latest

    def intersect(self, other: Interval) -> Interval:
        start = max(self, other, key=lambda one: (one.earliest, one.open_start))
        bounded = (one for one in (self, other) if one.latest is not None)
        end = min(bounded, key=lambda one: (one.latest, not one.open_end), default=self)
        return Interval(start.earliest, end.latest, start.open_start, end.open_end)

    def __str__(self) -> str:
        end = "w[" if self.latest is None else f"{self.latest}{'[' if self.open_end else ']'}"
        return f"{']' if self.open_start else '['}{self.earliest},{end}"


ANY_TIME = Interval()


@dataclass(frozen=True)
class Place:
    tokens: int = 0
    label: str = ""
    module: str = ""


@dataclass(frozen=True)
class Transition:
    """Its arcs are weights by place."""

    inputs: Mapping[str, int] = field(default_factory=dict)
    outputs: Mapping[str, int] = field(default_factory=dict)
    tests: Mapping[str, int] = field(default_factory=dict)
    """It needs at least so many tokens there, and takes none."""
    inhibitors: Mapping[str, int] = field(default_factory=dict)
    """It needs fewer tokens than this there."""
    interval: Interval = ANY_TIME
    label: str = ""
    module: str = ""

    def arcs(self) -> Iterator[tuple[str, Arc, int]]:
        """The place, kind and weight of each arc."""
        for kind, weights in zip(Arc, (self.inputs, self.outputs, self.tests, self.inhibitors)):
            yield from ((place, kind, weight) for place, weight in weights.items())

    @property
    def needs(self) -> dict[str, int]:
        """The fewest tokens that enable it."""
        places = {**self.inputs, **self.tests}
        return {name: max(self.inputs.get(name, 0), self.tests.get(name, 0)) for name in places}

    @property
    def effect(self) -> dict[str, int]:
        """What one firing adds to each place that it changes."""
        places = {**self.inputs, **self.outputs}
        changes = {name: self.outputs.get(name, 0) - self.inputs.get(name, 0) for name in places}
        return {name: change for name, change in changes.items() if change}


class Note(NamedTuple):
    """A remark that TINA's editor shows beside the net."""

    name: str
    boxed: bool
    text: str


@dataclass(frozen=True)
class Net:
    name: str
    places: Mapping[str, Place]
    transitions: Mapping[str, Transition]
    priorities: frozenset[tuple[str, str]] = frozenset()
    """Pairs of transitions, in which the first outranks the second."""
    notes: tuple[Note, ...] = ()

    @property
    def marking(self) -> dict[str, int]:
        return {name: place.tokens for name, place in self.places.items() if place.tokens}

    @property
    def timed(self) -> bool:
        return any(transition.interval != ANY_TIME for transition in self.transitions.values())

    def with_marking(self, tokens: Marking) -> Net:
        """The same net, with other tokens in the places that are named."""
        places = dict(self.places)
        for name, count in tokens.items():
            if name not in places:
                raise UnknownNameError("place", name, places)
            places[name] = replace(places[name], tokens=count)
        return replace(self, places=places)

    def without_time(self) -> Net:
        untimed = {name: replace(one, interval=ANY_TIME) for name, one in self.transitions.items()}
        return replace(self, transitions=untimed)


def superiors(priorities: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """For each outranked transition, all that outrank it, directly or through others."""
    direct: dict[str, set[str]] = {}
    for higher, lower in priorities:
        direct.setdefault(lower, set()).add(higher)
    closure = {}
    for name, above in direct.items():
        found: set[str] = set()
        while above:
            found |= above
            above = {next_up for one in above for next_up in direct.get(one, ())} - found
        closure[name] = found
    return closure
