"""The part of a net that matters, when only some of its starting tokens are known."""

from __future__ import annotations

from functools import reduce
from math import gcd
from typing import Collection

from baxter_poker.petri.net import Arc, Marking, Net, Transition


class Slice:
    """The transitions that might be enabled in some run. The others are certain not to be.

    A place in `unknown` may start with any number of tokens, and the rest start as in `marking`.
    """

    def __init__(self, net: Net, marking: Marking, unknown: Collection[str]) -> None:
        self._marking = marking
        self.filled: set[str] = set()
        """Places that might gain tokens."""
        self._drained: set[str] = set()
        self._unknown = unknown
        self._arcs: dict[str, list[tuple[Arc, int]]] = {}
        waiting = dict(net.transitions)
        while found := [name for name, one in waiting.items() if self._might_be_enabled(one)]:
            for transition in map(waiting.pop, found):
                for place, change in transition.effect.items():
                    (self.filled if change > 0 else self._drained).add(place)
                for place, kind, weight in transition.arcs():
                    self._arcs.setdefault(place, []).append((kind, weight))
        self.transitions = net.transitions.keys() - waiting.keys()

    def uses(self, place: str) -> bool:
        return place in self._arcs

    def least_alike(self, place: str, tokens: int) -> int:
        """The fewest tokens to start a place with, that the net cannot tell from so many."""
        arcs = self._arcs.get(place, ())
        weights = [weight for _, weight in arcs]
        if any(kind in (Arc.INPUT, Arc.OUTPUT) for kind, _ in arcs):
            return tokens - tokens % reduce(gcd, weights)
        return max((weight for weight in weights if weight <= tokens), default=0)

    def _might_be_enabled(self, transition: Transition) -> bool:
        lacking = {p for p, least in transition.needs.items() if self._marking.get(p, 0) < least}
        full = {p for p, most in transition.inhibitors.items() if self._marking.get(p, 0) >= most}
        return all(p in self._unknown for p in (lacking - self.filled) | (full - self._drained))
