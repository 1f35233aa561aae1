"""Whether the table is still where its file says, and where it was calibrated.

A miss is from where a stack should be to where a hovering camera saw it. That camera has Baxter's
right at its right, and the person at the top.
"""

from __future__ import annotations

import math
from typing import Mapping, Optional

from baxter_poker.interfaces.goals import Piece, Vector
from baxter_poker.interfaces.table_state import Mood
from baxter_poker.table.spots import Spot
from baxter_poker.workcell.cell import Workcell

_MOST_DRIFT = 0.01  # more than the arm's error and a careless stack together
_LEAST_WORTH_NAMING = 0.4  # of the whole way
_REMEDY = "Centre them on their marks, or calibrate me."

Misses = Mapping[Spot, Optional[Vector]]


def check_for_drift(cell: Workcell, tops: Mapping[Spot, int]) -> None:
    """Look at the top chip of each stack, which should be where the table file says."""
    cell.announcer.say("Checking the table", Mood.LOOKING)
    cell.arms.rest()
    while (complaint := _complaint(cell, tops)) and cell.try_again(complaint):
        pass


def _complaint(cell: Workcell, tops: Mapping[Spot, int]) -> str | None:
    misses = {spot: cell.arms.locate(Piece(spot, top), chip=True) for spot, top in tops.items()}
    if (spot := suspect(misses)) is None:
        return None
    if cell.journal.replaying and not cell.journal.next_is("suspect"):
        return _REMEDY  # the first release complained without a second look
    cell.journal.write("suspect", spot=spot)
    return drift(spot, misses[spot], cell.arms.locate(Piece(spot, tops[spot]), chip=True, look=1))


def suspect(misses: Misses) -> Spot | None:
    """The stack that deserves a second look, if any.

    A moved table takes all the stacks with it, so one that is askew or unseen is let pass.
    """
    seen = _lengths(misses)
    if not misses or min(seen.values(), default=math.inf) <= _MOST_DRIFT:
        return None
    # The furthest, since over another spot the camera may have found the neighbouring stack.
    return max(misses, key=lambda spot: seen.get(spot, 0))


def drift(spot: Spot, miss: Vector | None, turned: Vector | None) -> str | None:
    """What to tell the person, if anything, given a second miss with the hand `turned` a quarter.

    The camera's own error turns with the hand, and the table's does not.
    """
    stack = f"My {spot.member} stack"
    if miss is None:
        if turned and math.hypot(turned.x, turned.y) <= _MOST_DRIFT:
            return None
        return f"{stack} is not where I expect it, and nor are the others. {_REMEDY}"
    way = complex(miss.x, miss.y)
    if turned:
        way = (way - complex(turned.x, turned.y)) / (1 + 1j)
    if abs(way) <= _MOST_DRIFT:
        return None
    return f"{stack} has moved {_in_words(way)}, and the others are off too. {_REMEDY}"


def _lengths(misses: Misses) -> dict[Spot, float]:
    return {spot: math.hypot(miss.x, miss.y) for spot, miss in misses.items() if miss}


def _in_words(way: complex) -> str:
    parts = ((way.real, "to my right", "to my left"), (way.imag, "towards me", "towards you"))
    return " and ".join(
        f"{1000 * abs(metres):.0f} mm {if_more if metres > 0 else if_less}"
        for metres, if_more, if_less in parts
        if abs(metres) > _LEAST_WORTH_NAMING * abs(way)
    )
