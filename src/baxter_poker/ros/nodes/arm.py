"""The arm node: performs goals when it is permitted to, and keeps the LCD up to date."""

from __future__ import annotations

from functools import partial
from typing import Any

import actionlib
import msgspec
import rospy

import baxter_poker.msg as msg
from baxter_poker.display.head import Head
from baxter_poker.geometry.kinematics import measured_arms
from baxter_poker.interfaces.goals import Attempt, Goal, Motion
from baxter_poker.interfaces.robot import Cause
from baxter_poker.ros.drivers.choice import connect_robot
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.diagnostics import ERROR, OK, WARN, Health, diagnose
from baxter_poker.ros.graph.liveness import (
    Pulse,
    dead_nodes,
    nodes_with_heartbeats,
    start_heartbeat,
)
from baxter_poker.ros.graph.messages import RosBus, from_message, to_message
from baxter_poker.ros.graph.runtime import RosClock, game_settings, game_table, parameter, wait_for
from baxter_poker.ros.views.path import PathView
from baxter_poker.wiring.arm import ArmCore, verify_playable
from baxter_poker.wiring.display import DisplayCore

_IDLE_POLL_SECONDS = 0.05


class ArmNode:
    def __init__(self) -> None:
        table, clock = game_table(), RosClock()
        robot = connect_robot(table)
        pulses = [Pulse(node) for node in nodes_with_heartbeats() if node != "arm"]
        wait_for("the other playing nodes", lambda: all(pulse.alive for pulse in pulses))
        bus, settings = RosBus(), game_settings()
        head = Head(robot.show, robot.turn_head, table, settings.speech)
        self._display = DisplayCore(bus, head)
        self._path = PathView(measured_arms(robot.description(), table))
        self._arms = ArmCore(bus, robot, clock, table, partial(dead_nodes, pulses), self._path.note)
        diagnose(f"{rospy.get_name()}: motion", self._health)
        # Set by this node's first life, so that any later one waits for the operator.
        if cause := parameter("/poker/start_stopped_by", str, ""):
            self._arms.supervisor.pause(Cause(cause), ["arm"] * (cause == Cause.DEAD_NODE))
        rospy.set_param("/poker/start_stopped_by", Cause.DEAD_NODE.value)
        verify_playable(robot.description(), table, settings)
        self._server = actionlib.SimpleActionServer(
            names.PERFORM, msg.PerformAction, self._perform, auto_start=False
        )
        self._server.start()
        start_heartbeat("arm")

    def spin(self) -> None:
        while not rospy.is_shutdown():
            self._arms.supervisor.poll()
            self._path.refresh()
            self._display.refresh(_IDLE_POLL_SECONDS)

    def _health(self) -> Health:
        motion, causes = self._display.status.motion, self._display.status.causes
        faulty = motion is Motion.STOPPED and {*causes} != {Cause.PAUSE}
        why = ": " + ", ".join(cause.value for cause in causes) if causes else ""
        return Health(ERROR if faulty else WARN if causes else OK, motion.value + why)

    def _perform(self, goal: Any) -> None:
        try:
            result = self._arms.attempt(from_message(goal, Goal), self._server.is_preempt_requested)
        except (msgspec.ValidationError, rospy.ROSException) as error:
            result = Attempt(error=str(error))
        server = self._server
        failed = server.set_preempted if server.is_preempt_requested() else server.set_aborted
        (failed if result.error else server.set_succeeded)(to_message(result, msg.PerformResult))


def main() -> None:
    ArmNode().spin()
