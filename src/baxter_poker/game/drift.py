"""Whether the table has moved since it was calibrated."""

from __future__ import annotations

import math
from statistics import median
from typing import Sequence

from baxter_poker.game.locating import UNSURE
from baxter_poker.robot.goals import Place

_MOST_DRIFT = 0.01  # more than the arm's error and a careless stack together


def drift(misses: Sequence[Place]) -> str:
    """What to tell the person, if anything, given the camera's miss over each of Baxter's stacks.

    A moved table takes all the stacks with it, so one that is askew or unseen is let pass.
    """
    metres = [math.inf if miss == UNSURE else math.hypot(miss.x, miss.y) for miss in misses]
    if not metres or min(metres) <= _MOST_DRIFT:
        return ""
    seen = [distance for distance in metres if distance < math.inf]
    where = f"{1000 * median(seen):.0f} mm from" if seen else "not"
    return (
        f"My stacks are {where} where I expect them. Centre them on their marks, or calibrate me."
    )
