"""What every node needs: a way to start and end, its parameters, and ROS time."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Callable, TypeVar

import msgspec
import rospy

from baxter_poker.errors import InputError, PokerError
from baxter_poker.ros.graph.diagnostics import ERROR, OK, WARN, report, start_diagnostics
from baxter_poker.table.layout import Table
from baxter_poker.table.loading import load_table
from baxter_poker.wiring.settings import Settings

Value = TypeVar("Value")

_TIMELESS_NODES = ("decision", "web")  # spared a hundred ticks of /clock a second
_POLL_SECONDS = 0.02
_COMPLAIN_AFTER_SECONDS = 20


def run_node(name: str, main: Callable[[], None], respawns: bool = True) -> None:
    rospy.init_node(name, disable_rostime=name in _TIMELESS_NODES)
    report("status", WARN, "starting")
    start_diagnostics()
    with suppress(OSError):  # it may be a folder of another machine
        os.chdir(parameter("/poker/cwd", str, ""))  # roslaunch starts nodes in ROS_HOME
    try:
        main()
    except rospy.ROSInterruptException:
        pass
    except PokerError as error:
        if not rospy.is_shutdown():
            rospy.logfatal("%s", error)
            report("status", ERROR, str(error))
            if respawns:
                rospy.spin()  # a new start would only fail in the same way
            sys.exit(2 if isinstance(error, InputError) else 1)


def parameter(name: str, kind: type[Value], default: object) -> Value:
    return _convert(rospy.get_param(name, default), kind, f"the parameter {name}")


def game_settings() -> Settings:
    given = rospy.get_param("/poker", {})
    return _convert(given, Settings, "a parameter under /poker")


def game_table() -> Table:
    path = parameter("/poker/table", str, "")
    return load_table(Path(path).expanduser() if path else None, game_settings().people)


def robot_description() -> str:
    wait_for("the parameter /robot_description", lambda: rospy.has_param("/robot_description"))
    return str(rospy.get_param("/robot_description"))


def wait_for(what: str, condition: Callable[[], object]) -> None:
    """By the wall clock, since a simulator's may not have started yet."""
    began, complaints = time.monotonic(), 0
    while not condition():
        raise_if_shut_down()
        if time.monotonic() > began + (complaints + 1) * _COMPLAIN_AFTER_SECONDS:
            rospy.logwarn("still waiting for %s", what)
            report("waiting", WARN, f"for {what}")
            complaints += 1
        time.sleep(_POLL_SECONDS)
    if complaints:
        report("waiting", OK, "for nothing")


class RosClock:
    def now(self) -> float:
        return float(rospy.get_time())

    def sleep_until(self, moment: float) -> None:
        # rospy.sleep would read the clock again, and so oversleep any tick that came meanwhile.
        ticked = rospy.rostime.get_rostime_cond()
        with ticked:
            while (left := moment - self.now()) > 1e-6:
                raise_if_shut_down()
                ticked.wait(left if rospy.rostime.is_wallclock() else 0.2)


def raise_if_shut_down() -> None:
    if rospy.is_shutdown():
        raise rospy.ROSInterruptException("shutting down")


def _convert(value: object, kind: type[Value], what: str) -> Value:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{what} is wrong ({error}); see docs/ros.md") from None
