"""Proving that a net reaches exactly one decision from a marking, whichever way it is run."""

from __future__ import annotations

from typing import Collection, Iterator

from baxter_poker.errors import InputError
from baxter_poker.petri.classes import ClassGraph, Event, StateClass
from baxter_poker.petri.net import Marking, Net
from baxter_poker.petri.tina import quote
from baxter_poker.policies.firing import MAX_FIRINGS

MAX_STATES = 500_000
"""State classes, over all inputs."""

_SHOWN_FIRINGS = 12


class DecisionCheck:
    """Searches the state classes depth first, and keeps what it learns for the next marking."""

    def __init__(self, net: Net, decisions: Collection[str]) -> None:
        self._graph = ClassGraph(net)
        self._decisions = decisions
        self.fired: set[str] = set()
        self._ahead: dict[StateClass, frozenset[str]] = {}
        """The decisions that can come after each class that is known to be sound."""
        self._finished: set[StateClass] = set()
        """Classes that follow a decision and lead to no other."""

    def verify(self, marking: Marking) -> None:
        """Raises an InputError that says what the net can do instead."""
        start = self._graph.first(marking)
        path = {start: _Visit("", self._graph.successors(start))}
        while path:
            state, visit = next(reversed(path.items()))
            event, successor = next(visit.successors, (None, state))
            if event and event.fires:
                self.fired.add(event.transition)
            if event is None:
                if not state.events:
                    raise InputError(f"it can deadlock without deciding, {_after(path)}")
                self._ahead[state] = frozenset(path.pop(state).decisions)
                if path:
                    next(reversed(path.values())).decisions |= self._ahead[state]
            elif event.fires and event.transition in self._decisions:
                visit.decisions.add(event.transition)
                self._verify_final(successor, event.transition)
            elif successor in self._ahead:
                visit.decisions |= self._ahead[successor]
            elif successor in path or len(path) >= MAX_FIRINGS:
                raise InputError(f"it can run on and on without deciding, {_after(path, event)}")
            else:
                self._verify_size()
                fired = event.transition if event.fires else ""
                path[successor] = _Visit(fired, self._graph.successors(successor))
        if len(self._ahead[start]) > 1:
            raise InputError(f"it can fire {' or '.join(sorted(self._ahead[start]))}")

    def _verify_final(self, state: StateClass, decision: str) -> None:
        pending = [state]
        while pending:
            state = pending.pop()
            if state not in self._finished:
                self._verify_size()
                self._finished.add(state)
                for event, successor in self._graph.successors(state):
                    if event.fires and event.transition in self._decisions:
                        raise InputError(f"it can fire {decision} and then {event.transition}")
                    if event.fires:
                        self.fired.add(event.transition)
                    pending.append(successor)

    def _verify_size(self) -> None:
        if len(self._ahead) + len(self._finished) > MAX_STATES:
            raise InputError(f"its states pass the limit of {MAX_STATES:,} that can be checked")


class _Visit:
    def __init__(self, reached_by: str, successors: Iterator[tuple[Event, StateClass]]) -> None:
        self.reached_by, self.successors = reached_by, successors
        self.decisions: set[str] = set()


def _after(path: dict[StateClass, _Visit], last: Event | None = None) -> str:
    names = [visit.reached_by for visit in path.values() if visit.reached_by]
    names += [last.transition] if last else []
    if not names:
        return "at once"
    skipped = "... " if len(names) > _SHOWN_FIRINGS else ""
    return f"after {skipped}{' '.join(map(quote, names[-_SHOWN_FIRINGS:]))}"
