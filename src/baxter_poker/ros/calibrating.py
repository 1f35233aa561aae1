"""Calibration of the robot on the master that `ROS_MASTER_URI` names."""

from __future__ import annotations

import time
from contextlib import contextmanager
from typing import Callable, Iterator

import rospy

from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.ros.drivers import connect_robot
from baxter_poker.ros.master import Master
from baxter_poker.ros.runtime import RosClock
from baxter_poker.table.layout import Table

_LAST_PICTURE_SECONDS = 1.0


@contextmanager
def robot_guide(layout: Table, on_text: Callable[[str], None]) -> Iterator[Guide]:
    Master().graph()  # without a master, rospy would wait for ever
    # rospy prints anything milder than a warning on standard output, where the result goes.
    rospy.init_node("poker_calibrate", argv=[], log_level=rospy.WARN, disable_signals=True)
    try:
        robot = connect_robot(layout, prepare=False)
        yield Guide(robot, RosClock(), layout, lambda text, _: on_text(text))
    finally:
        time.sleep(_LAST_PICTURE_SECONDS)  # for it to reach the LCD
        rospy.signal_shutdown("calibration is over")
