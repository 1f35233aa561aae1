"""Baxter's limbs and grippers by their topics, for where the SDK cannot be imported."""

from __future__ import annotations

import json
from functools import partial
from typing import Mapping

import rospy
from std_msgs.msg import Float64

from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import SPEED_RATIO
from baxter_poker.msg import EndEffectorCommand, EndEffectorState, JointCommand
from baxter_poker.ros.drivers.grippers import gripper_topic
from baxter_poker.ros.drivers.joint_states import JointStates
from baxter_poker.ros.drivers.robot import COMMAND_TIMEOUT
from baxter_poker.ros.drivers.signals import Latest, connected_publisher
from baxter_poker.table.layout import Side


class TopicLimb:
    def __init__(self, side: Side) -> None:
        self._names = joint_names(side)
        self.angles = partial(JointStates().angles, side)
        limb = f"/robot/limb/{side}"
        # Latched, and not waited for: Rethink's simulator listens to neither.
        limits = {"set_speed_ratio": SPEED_RATIO, "joint_command_timeout": COMMAND_TIMEOUT}
        for name, value in limits.items():
            rospy.Publisher(f"{limb}/{name}", Float64, queue_size=1, latch=True).publish(value)
        self._commands = connected_publisher(f"{limb}/joint_command", JointCommand, queue_size=1)

    def command(self, angles: Array) -> None:
        self._commands.publish(JointCommand.POSITION_MODE, angles.tolist(), self._names)


class TopicGripper:
    def __init__(self, side: Side) -> None:
        topic = gripper_topic(side)
        self._commands = connected_publisher(f"{topic}/command", EndEffectorCommand, queue_size=10)
        self._state = Latest(f"{topic}/state", EndEffectorState)
        # A node that is started again has the same name, and must not seem to repeat itself.
        self._sequence: int = self._state.wait().command_sequence

    def send(self, command: str, arguments: Mapping[str, float]) -> None:
        self._sequence = self._sequence % (2**31 - 1) + 1
        text = json.dumps(arguments) if arguments else ""
        self._commands.publish(
            self._state.message.id, command, text, rospy.get_name(), self._sequence
        )
