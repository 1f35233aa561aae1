"""The evaluator, for use inside other compiled loops."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

import numba

from baxter_poker.holdem.lookup import KEYS, MASKS, look_up
from baxter_poker.jit import compiled

if TYPE_CHECKING:
    from numpy.typing import NDArray

evaluate: Callable[[int, int], int] = numba.njit(inline="always")(look_up)
"""The strength of five to seven cards, given the sums of their `KEYS` and of their `MASKS`."""


@compiled
def strength_of(cards: NDArray[Any]) -> int:
    """The strength of an array of five to seven cards."""
    key = mask = 0
    for card in cards:
        key += KEYS[card]
        mask += MASKS[card]
    return evaluate(key, mask)
