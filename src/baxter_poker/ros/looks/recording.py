"""Publishing each request to the vision node, with the frames and joints that it took."""

from __future__ import annotations

import threading
from contextlib import closing
from typing import Any, Callable, TypeVar

import cv2
import msgspec
import numpy as np
import rospy
from sensor_msgs.msg import CompressedImage, JointState

from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.geometry.poses import Array
from baxter_poker.msg import Look
from baxter_poker.perception.pipeline import Frames
from baxter_poker.ros.drivers.cameras import Shot, TopicCameras, intrinsics_of
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.images import header_now
from baxter_poker.table.layout import SIDES, Side, Table

Answer = TypeVar("Answer")

VERSION = 1


def to_json(value: object) -> str:
    def plain(odd: object) -> object:
        return odd.item() if isinstance(odd, np.generic) else str(odd)

    return msgspec.json.encode(value, enc_hook=plain).decode()


class Looks:
    """The cameras and the joints, for a perception whose requests all go through `ask`."""

    def __init__(
        self, cameras: TopicCameras, angles: Callable[[Side], Array], urdf: str, table: Table
    ) -> None:
        self._cameras, self._angles = cameras, angles
        self._setting = {"version": VERSION, "robot_description": urdf, "table": to_json(table)}
        self._looks = rospy.Publisher(names.LOOKS, Look, queue_size=100)
        self._frames = rospy.Publisher(names.LOOKED_AT, CompressedImage, queue_size=100)
        self._number = 0
        self._shots: list[Shot] = []
        self._joints: list[Any] = []
        self.busy = threading.Lock()

    @property
    def header(self) -> Any:
        """Of the frame that is being looked at."""
        return self._shots[-1].header

    def frames(self, side: str) -> Frames:
        with closing(self._cameras.shots(side)) as shots:
            for shot in shots:
                self._shots.append(shot)
                yield shot.image, intrinsics_of(shot.info)

    def angles(self, side: Side) -> Array:
        angles = self._angles(side)
        self._joints.append(JointState(name=joint_names(side), position=angles.tolist()))
        return angles

    def ask(self, request: Callable[..., Answer], *arguments: object) -> Answer:
        """`request` is a method of `Perception`."""
        with self.busy:
            self._number += 1
            try:
                answer = request(*arguments)
                if self._looks.get_num_connections() or self._frames.get_num_connections():
                    self._publish(request.__name__, to_json(arguments), to_json(answer))
            finally:
                self._shots, self._joints = [], []
        return answer

    def _publish(self, request: str, arguments: str, answer: str) -> None:
        for shot in self._shots:
            # PNG, since what JPEG loses could change a reading.
            self._frames.publish(shot.header, "png", cv2.imencode(".png", shot.image)[1].tobytes())
        for side in SIDES:  # which a later release may ask for where this one did not
            self.angles(side)
        self._looks.publish(
            header=header_now("base"),
            number=self._number,
            request=request,
            arguments=arguments,
            answer=answer,
            frames=[shot.header for shot in self._shots],
            camera_infos=[shot.info for shot in self._shots],
            joints=self._joints,
            **self._setting,
        )
