"""The hand watch, run on whichever camera the arms name, and on a lab's extra camera."""

from __future__ import annotations

import threading
import time
from contextlib import closing
from typing import Any, Callable

import rospy
from sensor_msgs.msg import Image as ImageMessage

from baxter_poker.errors import InputError
from baxter_poker.interfaces.observations import Watch
from baxter_poker.perception.hand_watch import FixedWatch
from baxter_poker.perception.pipeline import Cameras
from baxter_poker.ros.drivers.joint_states import JointStates
from baxter_poker.ros.graph.images import from_image_message
from baxter_poker.ros.graph.messages import RosBus
from baxter_poker.ros.graph.runtime import parameter, robot_description
from baxter_poker.table.layout import SIDES, Side, Table
from baxter_poker.wiring.vision import WatchCore

_IDLE_SECONDS = 0.01
_COMPLAINT_SECONDS = 10.0
_SILENT = "no frames arrive; start it, or correct extra_camera"
_BLIND = "it cannot see the line; uncover it, add light, or correct extra_region"


class WatchLoop:
    def __init__(self, cameras: Cameras, joints: JointStates, table: Table) -> None:
        self._cameras = cameras
        urdf = robot_description()
        self._core = WatchCore(RosBus(), urdf, table, joints.angles)
        if topic := parameter("/poker/extra_camera", str, ""):
            region = str(rospy.get_param("/poker/extra_region", ""))
            extra = ExtraCamera(topic, FixedWatch(region, table), self._core.publish)
            threading.Thread(target=extra.log_any_trouble, daemon=True).start()
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while not rospy.is_shutdown():
            time.sleep(_IDLE_SECONDS)
            for side in SIDES:
                if side == self._core.side:
                    self._watch_with(side)

    def _watch_with(self, side: Side) -> None:
        with closing(self._cameras.frames(side)) as frames:
            for image, intrinsics in frames:
                if side != self._core.side or rospy.is_shutdown():
                    return
                self._core.judge(side, image, intrinsics)


class ExtraCamera:
    """It can stop the arms but never permit them, so its failures are only logged."""

    def __init__(self, topic: str, watch: FixedWatch, publish: Callable[[Watch], None]) -> None:
        self._topic = topic
        self._watch = watch
        self._publish = publish
        self._trouble = _SILENT
        # The buffer must hold a whole frame, or rospy queues stale ones whatever `queue_size` says.
        rospy.Subscriber(topic, ImageMessage, self._judge, queue_size=1, buff_size=2**25)

    def _judge(self, message: Any) -> None:
        try:
            image = from_image_message(message)
        except InputError as error:
            self._trouble = str(error)
            return
        verdict = self._watch.judge(image)
        self._publish(verdict)
        self._trouble = _BLIND if verdict.blind else ""

    def log_any_trouble(self) -> None:
        """Until the node ends."""
        while not rospy.is_shutdown():
            time.sleep(_COMPLAINT_SECONDS)
            trouble, self._trouble = self._trouble, _SILENT
            if trouble:
                rospy.logwarn("the extra camera on %s is not watching: %s", self._topic, trouble)
