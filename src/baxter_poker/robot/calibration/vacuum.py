"""What a cup's sensor reads in air and on a card, and the settings that follow."""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.errors import PokerError
from baxter_poker.table.layout import MeasuredArm

NEVER_MET = 90.0
"""A threshold, for while the cup is open."""
LEAST_GAP = 1.0
"""In percent, between the readings in air and those on a card."""
_MOST_ABOVE_AIR = 5.0  # the sooner a seal is noticed, the less a cup presses
_LONGEST_BLOW_OFF = 0.1


class Vacuum(NamedTuple):
    in_air: float
    """The highest reading, in percent."""
    on_a_card: float
    """The lowest."""

    def threshold(self) -> float:
        gap = self.on_a_card - self.in_air
        if gap < LEAST_GAP:
            raise PokerError(
                f"it reads {self.on_a_card:.0f}% on a card and {self.in_air:.0f}% in air; "
                "check its air supply and its hose, and clean the cup"
            )
        return round(max(self.in_air + min(gap / 2, _MOST_ABOVE_AIR), 1), 1)


def short_blow_off(seconds: float) -> float:
    """A lab's own choice is kept, unless it would move a card."""
    return seconds if seconds <= _LONGEST_BLOW_OFF else MeasuredArm().blow_off
