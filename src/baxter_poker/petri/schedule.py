"""Finding times for a firing sequence.

Firing each transition as early as it can will not always do: one may have to wait, so that the
deadline of what it enables does not overtake a later firing.
"""

from __future__ import annotations

from collections import deque
from fractions import Fraction
from typing import Iterable, Iterator, NamedTuple, Tuple

from baxter_poker.petri.engine import Time
from baxter_poker.petri.net import Net
from baxter_poker.petri.rules import compile_rules

_Instant = Tuple[int, int]
"""A whole time, and a number of vanishingly short moments after it."""


class _Gap(NamedTuple):
    """Step `then` is at least `delay` after `first`, or more if `strict`. Step 0 is the start."""

    first: int
    then: int
    delay: int
    strict: bool


def schedule(net: Net, sequence: Iterable[str]) -> list[Time]:
    """The earliest times for as much of the sequence as can be fired from the net's marking."""
    times: list[_Instant] = [(0, 0)]
    gaps_from: list[list[_Gap]] = [[]]
    for gaps in _constraints(net, sequence):
        gaps_from.append([])
        for gap in gaps:
            gaps_from[gap.first].append(gap)
        last = len(times)
        delayed = [*times, max(_after(times[gap.first], gap) for gap in gaps if gap.first < last)]
        if not _postpone(delayed, gaps_from):
            break
        times = delayed
    ticks = max(moments for _, moments in times) + 1
    return [whole + Fraction(moments, ticks) if moments else whole for whole, moments in times[1:]]


def _constraints(net: Net, sequence: Iterable[str]) -> Iterator[list[_Gap]]:
    """What each firing asks of time, until one is not even enabled."""
    rules = compile_rules(net)
    tokens = {name: place.tokens for name, place in net.places.items()}
    since = {name: 0 for name, rule in rules.items() if rule.enabled(tokens)}
    for step, name in enumerate(sequence, 1):
        if name not in since:
            return
        gaps = [_Gap(step - 1, step, 0, False)]
        for other, start in since.items():
            earliest, latest, open_start, open_end = net.transitions[other].interval
            if other == name:
                gaps.append(_Gap(start, step, earliest, open_start))
            if latest is not None:
                gaps.append(_Gap(step, start, -latest, open_end))
            if other in rules[name].superiors:
                gaps.append(_Gap(step, start, -earliest, not open_start))
        yield gaps
        kept, started = rules[name].fire(tokens, since, rules)
        since = {**{other: since[other] for other in kept}, **dict.fromkeys(started, step)}


def _postpone(times: list[_Instant], gaps_from: list[list[_Gap]]) -> bool:
    """Put off earlier steps to suit the last. Neither the start nor the last may move."""
    last = len(times) - 1
    moved = deque([last])
    while moved:
        for gap in gaps_from[moved.popleft()]:
            earliest = _after(times[gap.first], gap)
            if earliest > times[gap.then]:
                if gap.then in (0, last):
                    return False
                times[gap.then] = earliest
                moved.append(gap.then)
    return True


def _after(time: _Instant, gap: _Gap) -> _Instant:
    return time[0] + gap.delay, time[1] + gap.strict
