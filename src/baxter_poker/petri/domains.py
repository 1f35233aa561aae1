"""Firing domains: all that is known of when the pending events may happen.

A domain is a square matrix in which entry (i, j) bounds time i minus time j, and time 0 is now.
The bound "at most c" is kept as 2c + 1 and "less than c" as 2c, so the tighter is the smaller.
Every bound is as tight as the others imply, so equal domains are equal matrices.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from baxter_poker.jit import compiled
from baxter_poker.petri.net import Interval

AT_MOST_ZERO, BELOW_ZERO = 1, 0
FRESH = -1
"""In a plan, in place of the index that a time had in the last domain."""


def fresh_time(interval: Interval, infinity: int) -> tuple[int, int, int]:
    """A row of a plan: a new time, with its upper bound and the upper bound of its negative."""
    upper = infinity if interval.latest is None else 2 * interval.latest + (not interval.open_end)
    return FRESH, upper, -2 * interval.earliest + (not interval.open_start)


@compiled
def _add(first: int, second: int, infinity: int) -> int:
    if first == infinity or second == infinity:
        return infinity
    return first + second - ((first | second) & 1)


@compiled
def can_be_first(domain: NDArray[Any], event: int, leads: NDArray[Any], infinity: int) -> bool:
    """Whether `event` minus each other time can be within its bound in `leads`."""
    possible = True
    for other in range(1, len(domain)):
        possible &= _add(leads[other - 1], domain[other, event], infinity) >= AT_MOST_ZERO
    return possible


@compiled
def advance(
    domain: NDArray[Any], event: int, leads: NDArray[Any], plan: NDArray[Any], infinity: int
) -> NDArray[Any]:
    """The domain once `event` has come first, with a time for each row of `plan`.

    One pass over the matrix is enough to tighten it: all the new constraints start at
    `event`, which becomes now, so a tighter bound can only be one that passes through now.
    """
    size = len(plan) + 1
    result = np.empty((size, size), np.int64)
    result[0, 0] = AT_MOST_ZERO
    for i in range(1, size):
        old, result[i, 0], result[0, i] = plan[i - 1, 0], plan[i - 1, 1], plan[i - 1, 2]
        if old != FRESH:
            result[i, 0], result[0, i] = domain[old, event], infinity
            for other in range(1, len(domain)):
                through_other = _add(leads[other - 1], domain[other, old], infinity)
                result[0, i] = min(result[0, i], through_other)
    for i in range(1, size):
        for j in range(1, size):
            result[i, j] = _add(result[i, 0], result[0, j], infinity)
            if plan[i - 1, 0] != FRESH and plan[j - 1, 0] != FRESH:
                result[i, j] = min(result[i, j], domain[plan[i - 1, 0], plan[j - 1, 0]])
        result[i, i] = AT_MOST_ZERO
    return result
