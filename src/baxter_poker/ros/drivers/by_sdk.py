"""Baxter's limbs and grippers through the SDK's `baxter_interface`."""

from __future__ import annotations

import errno
from typing import Any, Callable, Mapping

import baxter_interface
import numpy as np
import rospy
from baxter_core_msgs.msg import EndEffectorCommand, JointCommand

from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import SPEED_RATIO
from baxter_poker.ros.drivers.grippers import gripper_topic
from baxter_poker.ros.drivers.robot import COMMAND_TIMEOUT
from baxter_poker.ros.drivers.signals import connected_publisher
from baxter_poker.ros.graph.runtime import raise_if_shut_down, wait_for
from baxter_poker.table.layout import Side

_GRIPPER_TOPICS = ("command", "state", "properties", "rsdk/set_properties", "rsdk/set_state")


class SdkLimb:
    def __init__(self, side: Side) -> None:
        self._names = joint_names(side)
        _anchor("/robot/joint_states")
        self._limb = _patiently(lambda: baxter_interface.Limb(side))
        self._limb.set_joint_position_speed(SPEED_RATIO)
        self._limb.set_command_timeout(COMMAND_TIMEOUT)
        connected_publisher(f"/robot/limb/{side}/joint_command", JointCommand, queue_size=1)
        wait_for(f"the {side} arm's joints", lambda: {*self._names} <= {*self._limb.joint_angles()})

    def angles(self) -> Array:
        return np.array([self._limb.joint_angle(name) for name in self._names])

    def command(self, angles: Array) -> None:
        self._limb.set_joint_positions(dict(zip(self._names, angles.tolist())))


class SdkGripper:
    def __init__(self, side: Side) -> None:
        topic = gripper_topic(side)
        _anchor(*(f"{topic}/{name}" for name in _GRIPPER_TOPICS))
        self._gripper = _patiently(lambda: baxter_interface.Gripper(side))
        connected_publisher(f"{topic}/command", EndEffectorCommand, queue_size=10)

    def send(self, command: str, arguments: Mapping[str, float]) -> None:
        self._gripper.command(command, args=dict(arguments) or None)


def _anchor(*topics: str) -> None:
    """The SDK names these without their first slash, which would put them in our namespace."""
    mappings = rospy.names.get_resolved_mappings()
    for topic in topics:
        mappings.setdefault(rospy.get_namespace() + topic[1:], topic)


def _patiently(construct: Callable[[], Any]) -> Any:
    """The SDK's constructors give the robot as little as a second to be heard."""
    while True:
        try:
            return construct()
        except OSError as error:
            raise_if_shut_down()
            if error.errno != errno.ETIMEDOUT:
                raise
            rospy.logwarn("still waiting: %s", error.strerror)
