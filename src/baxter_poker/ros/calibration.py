"""Calibration of the robot on the master that `ROS_MASTER_URI` names."""

from __future__ import annotations

import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Callable, Iterator

import cv2
import rospy
from sensor_msgs.msg import CompressedImage

from baxter_poker.geometry.intrinsics import Frame
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.calibration.measuring import Rig
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.ros.drivers.cameras import TopicCameras
from baxter_poker.ros.drivers.choice import connect_robot
from baxter_poker.ros.drivers.joint_states import JointStates
from baxter_poker.ros.graph.images import header_now
from baxter_poker.ros.graph.messages import RosBus
from baxter_poker.ros.graph.runtime import RosClock
from baxter_poker.ros.launching.master import Master
from baxter_poker.ros.nodes.watch_loop import WatchLoop
from baxter_poker.table.layout import SIDES, Side, Table
from baxter_poker.wiring.topics import ARM_STATUS, WATCH

_LAST_PICTURE_SECONDS = 1.0
_RECORDED = (
    "/robot/(state|joint_states)",
    "/robot/limb/.*/(joint_command|collision_(avoidance|detection)_state)",
    "/robot/end_effector/.*/(command|state|properties)",
    "/robot/digital_io/.*_lower_(cuff|button)/state",
    "/cameras/.*_hand_camera/camera_info",
    "/poker/(arm_status|watch|calibration/.*)",
)


class RobotSession:
    def __init__(self, layout: Table, on_text: Callable[[str], None]) -> None:
        self._robot = connect_robot(layout, prepare=False)
        self._cameras = TopicCameras()
        self._status = ArmStatus()
        self._publish = RosBus().publisher(ARM_STATUS)
        # The cameras' own topics would add over a gigabyte a minute to the bag.
        self._views = {
            side: rospy.Publisher(
                f"/poker/calibration/{side}/compressed", CompressedImage, queue_size=10
            )
            for side in SIDES
        }
        self.guide = Guide(self._robot, RosClock(), layout, lambda text, _: on_text(text))

    def rig(self, table: Table) -> Rig:
        self._cameras.open()
        supervisor = Supervisor(self._robot, RosClock(), self._report)
        RosBus().subscribe(WATCH, supervisor.saw)
        WatchLoop(self._cameras, JointStates(), table)
        return Rig(self._robot, RosClock(), supervisor, lambda: self._status, self._frame)

    def _report(self, status: ArmStatus) -> None:
        self._status = status
        self._publish(status)

    def _frame(self, side: Side) -> Frame:
        if frame := self._cameras.frame(side):
            jpeg = cv2.imencode(".jpg", frame[0])[1].tobytes()
            self._views[side].publish(header_now(f"{side}_hand_camera"), "jpg", jpeg)
        return frame


@contextmanager
def robot_session(
    layout: Table, bag: Path | None, on_text: Callable[[str], None]
) -> Iterator[RobotSession]:
    Master().graph()  # without a master, rospy would wait for ever
    # rospy prints anything milder than a warning on standard output, where the result goes.
    rospy.init_node("poker_calibrate", argv=[], log_level=rospy.WARN, disable_signals=True)
    with ExitStack() as stack:
        stack.callback(rospy.signal_shutdown, "calibration is over")
        if bag:
            stack.enter_context(_recording(bag))
        stack.callback(time.sleep, _LAST_PICTURE_SECONDS)  # for it to reach the LCD
        yield RobotSession(layout, on_text)


@contextmanager
def _recording(bag: Path) -> Iterator[None]:
    """In a session of its own, so that Ctrl-C stops the arms first and the bag is left whole."""
    with suppress(OSError):  # the recorder says so, and a calibration needs no bag
        bag.parent.mkdir(parents=True, exist_ok=True)
    command = ["rosbag", "record", "--lz4", "-O", str(bag.absolute()), "-e", *_RECORDED]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, start_new_session=True) as recorder:
        try:
            yield
        finally:
            os.killpg(recorder.pid, signal.SIGINT)
