"""The `Robot`, over either way of reaching Baxter's limbs and grippers.

Nothing here, or in those two ways, enables the robot, resets it, or commands it in raw mode.
"""

from __future__ import annotations

from typing import Callable, Protocol

import rospy
from sensor_msgs.msg import Image as ImageMessage
from std_msgs.msg import Empty

from baxter_poker.geometry.poses import Array, Image
from baxter_poker.interfaces.robot import HEAD_SPEED_RATIO, Cause
from baxter_poker.msg import HeadPanCommand
from baxter_poker.ros.drivers.grippers import Gripper, GripperLink, fitted_gripper
from baxter_poker.ros.drivers.signals import Signals
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.images import header_now, to_image_message
from baxter_poker.table.layout import SIDES, Arms, Side

COMMAND_TIMEOUT = 0.2
"""The robot's default, set again because it remembers what the last program asked for."""


class LimbLink(Protocol):
    """Made only once the limb's joints have been heard and its commands get through."""

    def angles(self) -> Array: ...

    def command(self, angles: Array) -> None: ...


class Driver:
    def __init__(
        self,
        arms: Arms,
        signals: Signals,
        link_limb: Callable[[Side], LimbLink],
        link_gripper: Callable[[Side], GripperLink],
    ) -> None:
        self._signals = signals
        self._lcd = rospy.Publisher(names.LCD, ImageMessage, queue_size=1, latch=True)
        self._head = rospy.Publisher(names.HEAD_PAN, HeadPanCommand, queue_size=1)
        self._suppressions = {
            side: rospy.Publisher(
                f"/robot/limb/{side}/suppress_collision_avoidance", Empty, queue_size=1
            )
            for side in SIDES
        }
        self._limbs = {side: link_limb(side) for side in SIDES}
        self._grippers: dict[Side, Gripper] = {
            side: fitted_gripper(side, arms.gripper(side).kind, link_gripper, signals)
            for side in SIDES
        }

    def prepare_grippers(self) -> None:
        """Calibrate any that needs it now, or on a stopped robot when it is first used."""
        for gripper in self._grippers.values():
            gripper.prepare()

    def description(self) -> str:
        return str(rospy.get_param("/robot_description"))

    def alarms(self) -> set[Cause]:
        return self._signals.alarms()

    def joints(self, side: Side) -> Array:
        return self._limbs[side].angles()

    def command(self, side: Side, angles: Array) -> None:
        self._limbs[side].command(angles)

    def suppress_avoidance(self, side: Side) -> None:
        self._suppressions[side].publish()

    def grip(self, side: Side) -> None:
        self._grippers[side].grip()

    def release(self, side: Side) -> None:
        self._grippers[side].release()

    def holding(self, side: Side) -> bool:
        return self._grippers[side].holding()

    def vacuum(self, side: Side) -> float:
        return self._grippers[side].vacuum()

    def set_suction(self, side: Side, threshold: float, blow_off: float) -> None:
        self._grippers[side].set_suction(threshold, blow_off)

    def button(self, side: Side) -> bool:
        return self._signals.button(side)

    def turn_head(self, angle: float) -> None:
        self._head.publish(angle, HEAD_SPEED_RATIO, HeadPanCommand.REQUEST_PAN_VOID)

    def show(self, image: Image) -> None:
        self._lcd.publish(to_image_message(image, header_now("display")))
