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
_ONE_STREET, _ALL_STREETS = Sizes(((0.75,),), 2), Sizes(((1.25,), (1.0,)), 2)
QUICK: Effort = (
    StreetEffort(_OPENING, Outlook(_ALL_STREETS, levels=10, shuffles=16), 60),
    StreetEffort(_TWO, Outlook(_ALL_STREETS, levels=12, shuffles=2), 40),
    StreetEffort(_TWO, Outlook(_ONE_STREET, levels=12), 40),
    StreetEffort(_TWO, Outlook(_ONE_STREET), 50),
)
THOROUGH: Effort = (
    StreetEffort(_OPENING, Outlook(_ALL_STREETS, levels=10, shuffles=24), 80),
    StreetEffort(_THREE, Outlook(_ALL_STREETS, levels=16, shuffles=4), 70),
    StreetEffort(_THREE, Outlook(_ONE_STREET, levels=24), 100),
    StreetEffort(_THREE, Outlook(_ONE_STREET), 300),
)
