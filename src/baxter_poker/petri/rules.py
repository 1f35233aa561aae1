"""The firing rule, which the engine and the state classes share."""

from __future__ import annotations

from itertools import chain
from typing import Iterable, Mapping, NamedTuple

from baxter_poker.petri.net import Marking, Net, superiors


class Rule(NamedTuple):
    """A transition, laid out for speed."""

    name: str
    needs: tuple[tuple[str, int], ...]
    inhibitors: tuple[tuple[str, int], ...]
    inputs: tuple[tuple[str, int], ...]
    outputs: tuple[tuple[str, int], ...]
    superiors: frozenset[str]
    watchers: tuple[tuple[str, ...], ...]
    """For each place that it takes from or gives to, the transitions that look at that place."""

    def enabled(self, tokens: Marking) -> bool:
        for place, weight in self.needs:
            if tokens[place] < weight:
                return False
        return not self.inhibitors or all(tokens[place] < most for place, most in self.inhibitors)

    def fire(
        self, tokens: dict[str, int], enabled: Iterable[str], rules: Mapping[str, Rule]
    ) -> tuple[set[str], list[str]]:
        """Move the tokens. Gives the transitions that keep their clocks, and those that start one.

        Another transition keeps its clock only if it is `enabled` before the firing, once the
        inputs are taken, and after it. This one never does.
        """
        affected = dict.fromkeys(chain(*self.watchers, [self.name]))
        kept = set(enabled) - {self.name}
        for place, weight in self.inputs:
            tokens[place] -= weight
        kept -= {name for name in kept if name in affected and not rules[name].enabled(tokens)}
        for place, weight in self.outputs:
            tokens[place] += weight
        after = [name for name in affected if rules[name].enabled(tokens)]
        kept -= affected.keys() - after
        return kept, [name for name in after if name not in kept]


def compile_rules(net: Net) -> dict[str, Rule]:
    looking: dict[str, list[str]] = {place: [] for place in net.places}
    for name, transition in net.transitions.items():
        for place in {**transition.needs, **transition.inhibitors}:
            looking[place].append(name)
    watchers = {place: tuple(names) for place, names in looking.items()}
    outranked_by = superiors(net.priorities)
    return {
        name: Rule(
            name,
            tuple(one.needs.items()),
            tuple(one.inhibitors.items()),
            tuple(one.inputs.items()),
            tuple(one.outputs.items()),
            frozenset(outranked_by.get(name, ())),
            tuple(watchers[place] for place in {**one.inputs, **one.outputs}),
        )
        for name, one in net.transitions.items()
    }
