"""The vision node: reads cards on request, watches for hands, and publishes what it finds."""

from __future__ import annotations

import threading
import time
from typing import Any

import actionlib
import rospy
from geometry_msgs.msg import Point
from sensor_msgs.msg import Image as ImageMessage

import baxter_poker.msg as msg
import baxter_poker.srv as srv
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.goals import ZERO, Aim
from baxter_poker.interfaces.observations import ReadRequest
from baxter_poker.perception.pipeline import CameraPerception
from baxter_poker.ros.drivers.cameras import TopicCameras
from baxter_poker.ros.drivers.joint_states import JointStates
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.images import header_now, to_image_message
from baxter_poker.ros.graph.liveness import start_heartbeat
from baxter_poker.ros.graph.messages import from_message, to_message
from baxter_poker.ros.graph.runtime import game_table
from baxter_poker.ros.nodes.watch_loop import WatchLoop
from baxter_poker.table.layout import SIDES
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Sighting

_IDLE_SECONDS = 0.5
"""Between the overlays that nobody asked for, which must leave the hand watch its time."""


class VisionNode:
    def __init__(self) -> None:
        table = game_table()
        self._cameras = TopicCameras()
        joints, reader = JointStates(), NetworkReader(chips=False)
        urdf = rospy.get_param("/robot_description")
        self._perception = CameraPerception(
            self._cameras, reader, table, urdf, joints.angles, self._publish
        )
        self._reading = threading.Lock()
        self._overlays: dict[str, Any] = {
            side: rospy.Publisher(f"{names.OVERLAY}/{side}", ImageMessage, queue_size=1)
            for side in SIDES
        }
        self._cameras.open()
        self._server = actionlib.SimpleActionServer(
            names.READ_CARDS, msg.ReadCardsAction, self._read, auto_start=False
        )
        self._server.start()
        rospy.Service(names.LOCATE, srv.Locate, self._locate)
        rospy.Service(names.GLANCE, srv.TakeGlance, self._glance)
        WatchLoop(self._cameras, joints, table)
        start_heartbeat("vision")

    def spin(self) -> None:
        """Between requests, keep each overlay live for anyone who is watching it."""
        reader = None
        while not rospy.is_shutdown():
            time.sleep(_IDLE_SECONDS)
            for side, overlay in self._overlays.items():
                if overlay.get_num_connections() and not self._reading.locked():
                    reader = reader or NetworkReader()
                    if frame := self._cameras.frame(side):
                        self._publish(side, frame[0], reader.read(frame[0]))

    def _read(self, goal: Any) -> None:
        with self._reading:
            reading = self._perception.read(from_message(goal, ReadRequest))
        self._server.set_succeeded(msg.ReadCardsResult(to_message(reading, msg.Reading)))

    def _locate(self, request: Any) -> Any:
        miss = self._perception.locate(from_message(request.aim, Aim), request.chip)
        return srv.LocateResponse(to_message(miss or ZERO, Point))

    def _glance(self, request: Any) -> Any:
        glance = self._perception.glance(request.camera)
        return srv.TakeGlanceResponse(to_message(glance, msg.Glance))

    def _publish(self, side: str, image: Image, sighting: Sighting) -> None:
        if self._overlays[side].get_num_connections():
            overlay = draw_overlay(image, sighting)
            self._overlays[side].publish(
                to_image_message(overlay, header_now(f"{side}_hand_camera"))
            )


def main() -> None:
    VisionNode().spin()
