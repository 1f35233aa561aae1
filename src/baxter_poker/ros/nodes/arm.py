"""The arm node: performs goals when it is permitted to, and keeps the LCD up to date."""

from __future__ import annotations

import threading
from typing import Any

import actionlib
import msgspec
import rospy

import baxter_poker.msg as msg
from baxter_poker.display.head import Head
from baxter_poker.display.lcd import Lcd
from baxter_poker.interfaces.goals import ArmStatus, Attempt, Goal
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.orders import Order
from baxter_poker.interfaces.robot import Cause
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.robot.skills import Skills
from baxter_poker.ros.drivers.choice import connect_robot
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.liveness import PLAYING_NODES, Pulse, any_dead, start_heartbeat
from baxter_poker.ros.graph.messages import from_message, listen, to_message
from baxter_poker.ros.graph.runtime import RosClock, game_settings, game_table, parameter, wait_for
from baxter_poker.wiring.arm import attempt, pass_to_the_arms, verify_playable

_IDLE_POLL_SECONDS = 0.05


class ArmNode:
    def __init__(self) -> None:
        table, clock = game_table(), RosClock()
        robot = connect_robot(table)
        pulses = [Pulse(node) for node in PLAYING_NODES if node != "arm"]
        wait_for("the other playing nodes", lambda: all(pulse.alive for pulse in pulses))
        self._lcd = Lcd(robot.show, game_settings().speech)
        self._gaze = Head(robot, table.arms.card_arm)
        self._state, self._status = TableState(), ArmStatus()
        self._changed = threading.Event()
        self._statuses = rospy.Publisher(names.ARM_STATUS, msg.ArmStatus, queue_size=10, latch=True)
        self._supervisor = Supervisor(
            robot, clock, self._report, lambda moving: any_dead(pulses, moving)
        )
        # Set by this node's first life, so that any later one waits for the operator.
        if cause := parameter("/poker/start_stopped_by", str, ""):
            self._supervisor.pause(Cause(cause))
        rospy.set_param("/poker/start_stopped_by", Cause.DEAD_NODE.value)
        self._skills = Skills(robot, clock, table, self._supervisor)
        verify_playable(robot.description(), table, game_settings())
        listen(names.STATE, TableState, self._hear)
        listen(names.WATCH, Watch, self._supervisor.saw)
        listen(names.ORDER, Order, lambda order: pass_to_the_arms(order, self._supervisor))
        self._server = actionlib.SimpleActionServer(
            names.PERFORM, msg.PerformAction, self._perform, auto_start=False
        )
        self._server.start()
        start_heartbeat("arm")

    def spin(self) -> None:
        """Draws the LCD here, away from the thread that steers the arms."""
        while not rospy.is_shutdown():
            self._supervisor.poll()
            if self._changed.wait(_IDLE_POLL_SECONDS):
                self._changed.clear()
                self._lcd.update(self._state, self._status)
                self._gaze.update(self._state, self._status)

    def _perform(self, goal: Any) -> None:
        try:
            result = attempt(
                self._skills, from_message(goal, Goal), self._server.is_preempt_requested
            )
        except (msgspec.ValidationError, rospy.ROSException) as error:
            result = Attempt(error=str(error))
        failed = (
            self._server.set_preempted
            if self._server.is_preempt_requested()
            else self._server.set_aborted
        )
        (failed if result.error else self._server.set_succeeded)(
            to_message(result, msg.PerformResult)
        )

    def _hear(self, state: TableState) -> None:
        self._state = state
        self._changed.set()

    def _report(self, status: ArmStatus) -> None:
        self._status = status
        self._statuses.publish(to_message(status, msg.ArmStatus))
        self._changed.set()


def main() -> None:
    ArmNode().spin()
