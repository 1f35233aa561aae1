"""Choosing the driver for the robot on this master."""

from __future__ import annotations

from importlib import import_module

import rospy

from baxter_poker.errors import InputError
from baxter_poker.interfaces.robot import Robot
from baxter_poker.ros.drivers.by_topics import TopicGripper, TopicLimb
from baxter_poker.ros.drivers.robot import Driver
from baxter_poker.ros.drivers.settings import PARAMETER, DriverSettings
from baxter_poker.ros.drivers.signals import Signals
from baxter_poker.ros.graph.runtime import parameter, wait_for
from baxter_poker.table.layout import Table


def connect_robot(table: Table, prepare: bool = True) -> Robot:
    """Waits for the robot. With `prepare`, electric fingers may close and open to calibrate."""
    settings = parameter(PARAMETER, DriverSettings, {})
    through_sdk = _chooses_sdk(settings.driver)
    wait_for("/clock, since /use_sim_time is set", rospy.get_time)
    signals = Signals(settings)
    if through_sdk:
        from baxter_poker.ros.drivers.by_sdk import SdkGripper, SdkLimb

        driver = Driver(table.arms, signals, SdkLimb, SdkGripper)
    else:
        driver = Driver(table.arms, signals, TopicLimb, TopicGripper)
    rospy.loginfo("Driving Baxter through %s", "the SDK" if through_sdk else "its topics")
    if prepare:
        driver.prepare_grippers()
    return driver


def _chooses_sdk(wish: str) -> bool:
    if wish == "topics":
        return False
    try:
        import_module("baxter_interface")
    except (ImportError, SyntaxError) as error:  # the released SDK is for Python 2
        if wish == "sdk":
            raise InputError(
                f"baxter_interface cannot be imported ({error}); "
                "source a Python 3 port of it, or pass driver:=topics"
            ) from None
        return False
    return True
