"""What a robot says of itself that bears on safety. The SDK does not tell how old its news is."""

from __future__ import annotations

import math
from typing import Any

import rospy

from baxter_poker.interfaces.robot import Cause
from baxter_poker.msg import AssemblyState, CollisionDetectionState, DigitalIOState
from baxter_poker.ros.drivers.joint_states import JointStates
from baxter_poker.ros.drivers.settings import DriverSettings
from baxter_poker.ros.graph.runtime import wait_for
from baxter_poker.ros.launching.master import STATE_TOPIC
from baxter_poker.table.layout import SIDES, Side


class Latest:
    """A topic's last message."""

    def __init__(self, topic: str, kind: Any) -> None:
        self.topic = topic
        self.message: Any = None
        self._heard_at = -math.inf
        rospy.Subscriber(topic, kind, self._keep, tcp_nodelay=True)

    @property
    def age(self) -> float:
        """Since it arrived, because the robot's clock may be off."""
        return float(rospy.get_time() - self._heard_at)

    def wait(self) -> Any:
        wait_for(f"{self.topic} (`baxter-poker doctor` may say why)", lambda: self.message)
        return self.message

    def _keep(self, message: Any) -> None:
        self._heard_at, self.message = rospy.get_time(), message


class Signals:
    def __init__(self, settings: DriverSettings) -> None:
        self._timeout = settings.state_timeout
        self._state = Latest(STATE_TOPIC, AssemblyState)
        self._cuffs, self._collisions = touch_sensors() if settings.touch_sensors else ([], [])
        self._buttons = {side: _input(f"{side}_lower_button") for side in SIDES}
        for signal in (self._state, *self._cuffs, *self._collisions):
            signal.wait()
        self._joints = JointStates()

    def alarms(self) -> set[Cause]:
        state = self._state.message
        raised = {
            Cause.NO_STATE: max(self._state.age, self._joints.age) > self._timeout,
            Cause.ESTOP: state.stopped or not state.enabled,
            Cause.CUFF: any(cuff.message.state for cuff in self._cuffs),
            Cause.COLLISION: any(arm.message.collision_state for arm in self._collisions),
        }
        return {cause for cause, on in raised.items() if on}

    def button(self, side: Side) -> bool:
        message = self._buttons[side].message
        return message is not None and bool(message.state)


def touch_sensors() -> tuple[list[Latest], list[Latest]]:
    """Each arm's cuff, and each arm's collision detection."""
    cuffs = [_input(f"{side}_lower_cuff") for side in SIDES]
    topics = [f"/robot/limb/{side}/collision_detection_state" for side in SIDES]
    return cuffs, [Latest(topic, CollisionDetectionState) for topic in topics]


def _input(name: str) -> Latest:
    return Latest(f"/robot/digital_io/{name}/state", DigitalIOState)


def connected_publisher(topic: str, kind: Any, queue_size: int) -> Any:
    """Whatever is published before the robot has connected is lost."""
    publisher = rospy.Publisher(topic, kind, queue_size=queue_size, tcp_nodelay=True)
    wait_for(f"the robot to listen to {topic} (is ROS_IP right?)", publisher.get_num_connections)
    return publisher
