"""A `Robot` that speaks Baxter's topics directly."""

from __future__ import annotations

import json
from itertools import count
from typing import Any

import numpy as np
import rospy
from cv_bridge import CvBridge
from sensor_msgs.msg import Image as ImageMessage
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64

from baxter_poker.msg import (
    AssemblyState,
    CollisionDetectionState,
    DigitalIOState,
    EndEffectorCommand,
    EndEffectorState,
    JointCommand,
)
from baxter_poker.robot.geometry import Array, Image
from baxter_poker.robot.protocol import GRIP_ATTEMPT_SECONDS, SPEED_RATIO, Cause, joint_names
from baxter_poker.ros import names
from baxter_poker.ros.runtime import wait_for
from baxter_poker.table.layout import SIDES, Side

_STALE_SECONDS = 0.5
_RESEND_SECONDS = 0.1


class TopicRobot:
    def __init__(self) -> None:
        self._angles: dict[str, float] = {}
        self._heard_at = 0.0
        self._state: Any = None
        self._grippers = {side: _SuctionGripper(side) for side in SIDES}
        self._commands = {
            side: rospy.Publisher(
                f"/robot/limb/{side}/joint_command", JointCommand, queue_size=1, tcp_nodelay=True
            )
            for side in SIDES
        }
        self._speed_ratios = [
            rospy.Publisher(f"/robot/limb/{s}/set_speed_ratio", Float64, queue_size=1, latch=True)
            for s in SIDES
        ]
        self._lcd = rospy.Publisher(names.LCD, ImageMessage, queue_size=1, latch=True)
        self._bridge = CvBridge()
        rospy.Subscriber("/robot/joint_states", JointState, self._on_joints, tcp_nodelay=True)
        rospy.Subscriber("/robot/state", AssemblyState, self._on_state, tcp_nodelay=True)
        self._cuffs: dict[Side, bool] = {}
        self._collisions: dict[Side, bool] = {}
        for side in SIDES:
            rospy.Subscriber(
                f"/robot/digital_io/{side}_lower_cuff/state",
                DigitalIOState,
                lambda m, s: self._cuffs.update({s: bool(m.state)}),
                side,
                tcp_nodelay=True,
            )
            rospy.Subscriber(
                f"/robot/limb/{side}/collision_detection_state",
                CollisionDetectionState,
                lambda m, s: self._collisions.update({s: m.collision_state}),
                side,
                tcp_nodelay=True,
            )
        for publisher in self._speed_ratios:
            publisher.publish(SPEED_RATIO)
        wait_for("the robot", self._connected)

    def description(self) -> str:
        return str(rospy.get_param("/robot_description"))

    def alarms(self) -> set[Cause]:
        raised = {
            Cause.NO_STATE: rospy.get_time() - self._heard_at > _STALE_SECONDS,
            Cause.ESTOP: self._state.stopped or not self._state.enabled,
            Cause.CUFF: any(self._cuffs.values()),
            Cause.COLLISION: any(self._collisions.values()),
        }
        return {cause for cause, on in raised.items() if on}

    def joints(self, side: Side) -> Array:
        return np.array([self._angles[name] for name in joint_names(side)])

    def command(self, side: Side, angles: Array) -> None:
        self._commands[side].publish(JointCommand.POSITION_MODE, angles.tolist(), joint_names(side))

    def grip(self, side: Side) -> None:
        arguments = {"grip_attempt_seconds": GRIP_ATTEMPT_SECONDS}
        self._grippers[side].send(EndEffectorCommand.CMD_GO, arguments)

    def release(self, side: Side) -> None:
        self._grippers[side].send(EndEffectorCommand.CMD_RELEASE, {})

    def holding(self, side: Side) -> bool:
        return bool(json.loads(self._grippers[side].state.state or "{}").get("vacuum"))

    def show(self, image: Image) -> None:
        self._lcd.publish(self._bridge.cv2_to_imgmsg(image, "bgr8"))

    def _connected(self) -> bool:
        publishers = [*self._commands.values(), *self._speed_ratios]
        return (
            self._state is not None
            and all(name in self._angles for side in SIDES for name in joint_names(side))
            and all(gripper.state is not None for gripper in self._grippers.values())
            and all(publisher.get_num_connections() for publisher in publishers)
        )

    def _on_joints(self, message: Any) -> None:
        # The fingers come from a second publisher, so merge by name.
        self._angles.update(zip(message.name, message.position))
        if "left_s0" in message.name:
            self._heard_at = rospy.get_time()  # by arrival: the robot's clock may be off

    def _on_state(self, message: Any) -> None:
        self._state = message


class _SuctionGripper:
    """Repeats each command until the gripper's state echoes it."""

    def __init__(self, side: Side) -> None:
        topic = f"/robot/end_effector/{side}_gripper"
        self.state: Any = None
        self._unconfirmed: Any = None
        self._sent_at = 0.0
        self._sequence = count(1)
        self._publisher = rospy.Publisher(
            f"{topic}/command", EndEffectorCommand, queue_size=10, tcp_nodelay=True
        )
        rospy.Subscriber(f"{topic}/state", EndEffectorState, self._on_state, tcp_nodelay=True)

    def send(self, command: str, arguments: dict[str, float]) -> None:
        self._sent_at = rospy.get_time()
        self._unconfirmed = message = EndEffectorCommand(
            self.state.id, command, json.dumps(arguments), rospy.get_name(), next(self._sequence)
        )
        self._publisher.publish(message)

    def _on_state(self, state: Any) -> None:
        self.state, sent = state, self._unconfirmed
        if sent is None or (state.command_sender, state.command_sequence) == (
            sent.sender,
            sent.sequence,
        ):
            return
        if rospy.get_time() - self._sent_at > _RESEND_SECONDS:
            self._sent_at = rospy.get_time()
            self._publisher.publish(sent)
