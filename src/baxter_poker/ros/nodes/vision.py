"""The vision node: reads cards on request, watches for hands, and publishes what it finds."""

from __future__ import annotations

import json
import time
from contextlib import closing
from typing import Any

import actionlib
import rospy
from geometry_msgs.msg import Point
from sensor_msgs.msg import Image as ImageMessage
from std_srvs.srv import Trigger, TriggerResponse

import baxter_poker.msg as msg
import baxter_poker.srv as srv
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.goals import ZERO, Aim
from baxter_poker.interfaces.observations import LooseChip, ReadRequest
from baxter_poker.perception.chip_sieve import ChipSieve
from baxter_poker.ros.drivers.cameras import TopicCameras, intrinsics_of
from baxter_poker.ros.drivers.joint_states import JointStates
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.diagnostics import OK, WARN, report
from baxter_poker.ros.graph.images import to_image_message
from baxter_poker.ros.graph.liveness import start_heartbeat
from baxter_poker.ros.graph.messages import from_message, to_message
from baxter_poker.ros.graph.runtime import game_table, robot_description
from baxter_poker.ros.looks.recording import Looks
from baxter_poker.ros.nodes.watch_loop import WatchLoop
from baxter_poker.table.layout import SIDES
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.sighting import Sighting
from baxter_poker.wiring.vision import perception_for

_IDLE_SECONDS = 0.5
"""Between the overlays that nobody asked for, which must leave the hand watch its time."""


class VisionNode:
    def __init__(self) -> None:
        table = game_table()
        self._cameras = TopicCameras()
        joints, urdf = JointStates(), robot_description()
        self._looks = looks = Looks(self._cameras, joints.angles, urdf, table)
        self._perception = perception_for(looks, table, urdf, looks.angles, self._show_reading)
        self._joints, self._sieve = joints, ChipSieve(urdf, table)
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
        self._perception.recall_chips(json.loads(rospy.get_param(names.CHIP_LESSONS, "{}")))
        self._keep_lessons()
        rospy.Service(names.LEARN_TABLE, Trigger, self._learn_table)
        rospy.Service(names.LEARN_CHIP, srv.LearnChip, self._learn_chip)
        WatchLoop(self._cameras, joints, table)
        start_heartbeat("vision")

    def spin(self) -> None:
        """Between requests, keep each overlay live for anyone who is watching it."""
        while not rospy.is_shutdown():
            time.sleep(_IDLE_SECONDS)
            for side in SIDES:
                if self._overlays[side].get_num_connections() and not self._looks.busy.locked():
                    with closing(self._cameras.shots(side)) as shots:
                        shot = next(shots, None)
                    if shot:
                        lens, angles = intrinsics_of(shot.info), self._joints.angles(side)
                        sighting = self._sieve.read(shot.image, side, lens, angles)
                        self._publish(side, shot.image, sighting, shot.header)

    def _read(self, goal: Any) -> None:
        reading = self._looks.ask(self._perception.read, from_message(goal, ReadRequest))
        report("last reading", *((WARN, "unsure") if reading.doubt else (OK, "sure")))
        self._server.set_succeeded(msg.ReadCardsResult(to_message(reading, msg.Reading)))

    def _locate(self, request: Any) -> Any:
        miss = self._looks.ask(
            self._perception.locate, from_message(request.aim, Aim), request.chip
        )
        return srv.LocateResponse(to_message(miss or ZERO, Point))

    def _glance(self, request: Any) -> Any:
        glance = self._looks.ask(self._perception.glance, request.camera)
        return srv.TakeGlanceResponse(to_message(glance, msg.Glance))

    def _learn_table(self, _: Any) -> Any:
        learned = self._looks.ask(self._perception.learn_table)
        self._keep_lessons()
        return TriggerResponse(success=learned)

    def _learn_chip(self, request: Any) -> Any:
        chip = from_message(request.chip, LooseChip)
        learned = self._looks.ask(self._perception.learn_chip, chip)
        self._keep_lessons()
        return srv.LearnChipResponse(learned)

    def _keep_lessons(self) -> None:
        rospy.set_param(names.CHIP_LESSONS, json.dumps(self._perception.chip_lessons()))

    def _show_reading(self, side: str, image: Image, sighting: Sighting) -> None:
        self._publish(side, image, sighting, self._looks.header)

    def _publish(self, side: str, image: Image, sighting: Sighting, header: Any) -> None:
        if self._overlays[side].get_num_connections():
            overlay = draw_overlay(image, sighting)
            self._overlays[side].publish(to_image_message(overlay, header))


def main() -> None:
    VisionNode().spin()
