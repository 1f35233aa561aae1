"""Reading an arm that stands still, more finely than its encoders jitter."""

from __future__ import annotations

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import COMMAND_PERIOD, Clock, Robot
from baxter_poker.table.layout import Side

_READINGS = 15


def mean_angles(robot: Robot, clock: Clock, side: Side) -> Array:
    readings = []
    for _ in range(_READINGS):
        clock.sleep_until(clock.now() + COMMAND_PERIOD)
        readings.append(robot.joints(side))
    return np.asarray(np.mean(readings, axis=0))
