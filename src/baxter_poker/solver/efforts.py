"""How hard each street is searched: quickly for the arena, and thoroughly for the table."""

from __future__ import annotations

from typing import NamedTuple, Tuple

from baxter_poker.solver.betting import Sizes
from baxter_poker.solver.subgame import Outlook


class StreetEffort(NamedTuple):
    sizes: Sizes
    """Limit has its own."""
    outlook: Outlook
    iterations: int


Effort = Tuple[StreetEffort, ...]
"""By street."""

_OPENING = Sizes(((), (0.75,), (1.0,), (0.6,)), largest_all_in=6)
_TWO = Sizes(((0.4, 1.0), (0.8,)), largest_all_in=3)
_THREE = Sizes(((0.33, 0.75, 1.5), (0.8,), (0.6,)), largest_all_in=4)
# Behind the round, an all-in of many pots would make the first iterations swing, and few are run.
_ONE_STREET = Sizes(((0.75,), (1.0,)), largest_all_in=2, largest_last_all_in=2)
_ALL_STREETS = _ONE_STREET._replace(shares=((1.25,), (1.0,)))
QUICK: Effort = (
    StreetEffort(_OPENING, Outlook(_ALL_STREETS, levels=10, shuffles=16), 80),
    StreetEffort(_TWO, Outlook(_ALL_STREETS, levels=12, shuffles=2), 50),
    StreetEffort(_TWO, Outlook(_ONE_STREET, levels=12), 50),
    StreetEffort(_TWO, Outlook(_ONE_STREET), 50),
)
THOROUGH: Effort = (
    StreetEffort(_OPENING, Outlook(_ALL_STREETS, levels=10, shuffles=24), 120),
    StreetEffort(_THREE, Outlook(_ALL_STREETS, levels=16, shuffles=4), 110),
    StreetEffort(_THREE, Outlook(_ONE_STREET, levels=24), 130),
    StreetEffort(_THREE, Outlook(_ONE_STREET), 300),
)
