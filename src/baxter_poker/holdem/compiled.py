"""The evaluator, for use inside other compiled loops."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, TypeVar, cast

import numba

from baxter_poker.holdem.lookup import KEYS, MASKS, look_up

if TYPE_CHECKING:
    from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile at the first call, and keep the result beside the source or in the user's cache."""
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # neither place can be written to
        return cast(Function, numba.njit(function))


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
