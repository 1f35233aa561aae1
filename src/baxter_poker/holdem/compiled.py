"""The evaluator, for use inside other compiled loops."""

from __future__ import annotations

from typing import Callable

import numba

from baxter_poker.holdem.lookup import look_up

evaluate: Callable[[int, int], int] = numba.njit(inline="always")(look_up)
"""The strength of five to seven cards, given the sums of their `KEYS` and of their `MASKS`."""
