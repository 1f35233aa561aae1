"""What an analysis finds, and why it may stop short."""

from __future__ import annotations

from itertools import islice
from typing import Hashable, Iterable, NamedTuple, Sequence

from baxter_poker.errors import InputError
from baxter_poker.petri.net import Net

LOOK_BACK = 200
"""The longest loop of firings that is looked for in a net that may be unbounded."""
SAMPLES = 24
"""How many of the newest states such a loop is sought behind."""


class Analysis(NamedTuple):
    states: int
    """State classes. Where time plays no part, each is a marking."""
    edges: int
    markings: int
    bounds: dict[str, int]
    """The most tokens that each place ever holds."""
    dead_transitions: tuple[str, ...]
    """Those that never fire."""
    deadlock: tuple[str, ...] | None
    """A shortest firing sequence after which nothing is enabled. Empty if nothing ever is."""


class Limits(NamedTuple):
    markings: int = 20_000_000
    state_classes: int = 1_000_000
    megabytes: int = 1500


class TooBigError(InputError):
    """The analysis stopped at a limit."""

    @classmethod
    def of_states(cls, limit: int, states: str) -> TooBigError:
        return cls(
            f"stopped at the limit of {limit:,} {states}: the net is unbounded or too big; "
            "bound its places, or raise --limit"
        )

    @classmethod
    def of_memory(cls, limit: int, found: int, states: str) -> TooBigError:
        return cls(
            f"stopped at the limit of {limit:,} MB, with {found:,} {states}: the net is unbounded "
            "or too big; bound its places, or raise --memory"
        )


class Step(NamedTuple):
    """A state on a path."""

    tokens: Sequence[int]
    clocks: Hashable
    reached_by: str


def refuse_if_unbounded(net: Net, path: Iterable[Step], progress: str) -> None:
    """Look along a path, given backwards, for a loop that can go on adding tokens for ever.

    It can if it ends with the clocks as they were, and changes only places that stay too full for
    any arc to notice. That holds with time, inhibitors and priorities too.
    """
    trail = list(islice(path, LOOK_BACK))
    last = trail[0]
    lowest = last.tokens
    for length, earlier in enumerate(trail[1:], 1):
        lowest = list(map(min, lowest, earlier.tokens))
        if earlier.clocks != last.clocks or any(map(int.__gt__, earlier.tokens, last.tokens)):
            continue
        counts = zip(net.places, earlier.tokens, last.tokens, lowest)
        growing = {place: fewest for place, before, after, fewest in counts if after > before}
        if growing and all(fewest >= _plenty(net, place) for place, fewest in growing.items()):
            loop = " ".join(repr(step.reached_by) for step in reversed(trail[:length]))
            place = min(growing)
            raise TooBigError(
                f"the net is unbounded: firing {loop} again and again fills {place!r} "
                f"without limit (stopped at {progress}); bound that place"
            )


def _plenty(net: Net, place: str) -> int:
    """With so many tokens, more make no difference to any arc, even in the middle of a firing."""
    transitions = net.transitions.values()
    taken = max(one.inputs.get(place, 0) for one in transitions)
    kinds = (arcs for one in transitions for arcs in (one.inputs, one.tests, one.inhibitors))
    return taken + max(arcs.get(place, 0) for arcs in kinds)
