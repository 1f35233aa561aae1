"""The hand cameras as `Cameras`. Each is listened to only while somebody wants its frames."""

from __future__ import annotations

import threading
from contextlib import closing
from typing import Any, Generator, NamedTuple

import numpy as np
import rospy
from sensor_msgs.msg import CameraInfo
from sensor_msgs.msg import Image as ImageMessage
from std_msgs.msg import Header

from baxter_poker.errors import InputError
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Image
from baxter_poker.msg import CameraControl, CameraSettings
from baxter_poker.perception.pipeline import Frames
from baxter_poker.ros.drivers.settings import PARAMETER, DriverSettings
from baxter_poker.ros.graph.images import from_image_message
from baxter_poker.ros.graph.runtime import parameter, wait_for
from baxter_poker.srv import CloseCamera, ListCameras, OpenCamera
from baxter_poker.table.layout import SIDES

HAND_CAMERAS = tuple(f"{side}_hand_camera" for side in SIDES)

_RESOLUTION = (1280, 800)
_PATIENCE_SECONDS = 5.0


def powered_cameras() -> list[str]:
    return list(rospy.ServiceProxy("/cameras/list", ListCameras)().cameras)


def open_camera(name: str, settings: DriverSettings) -> int:
    """Ask for the whole sensor, since smaller modes are crops. Gives the robot's error number."""
    exposure = CameraControl(CameraControl.CAMERA_CONTROL_EXPOSURE, settings.camera_exposure)
    mode = CameraSettings(*_RESOLUTION, settings.camera_fps, [exposure])
    return int(rospy.ServiceProxy("/cameras/open", OpenCamera)(name, mode).err)


class Shot(NamedTuple):
    image: Image
    header: Any
    info: Any


class TopicCameras:
    def open(self) -> None:
        """Only two cameras have power. Closing the head's gives it to both hands, in some 5 s."""
        settings = parameter(PARAMETER, DriverSettings, {})
        if not settings.camera_services:
            return
        for verb in ("list", "open", "close"):
            rospy.wait_for_service(f"/cameras/{verb}")
        if "head_camera" in powered_cameras():
            rospy.ServiceProxy("/cameras/close", CloseCamera)("head_camera")
        wait_for("both hand cameras to have power", lambda: {*HAND_CAMERAS} <= {*powered_cameras()})
        for name in HAND_CAMERAS:
            if error := open_camera(name, settings):
                rospy.logwarn("cannot open %s (error %d)", name, error)

    def frame(self, side: str) -> tuple[Image, Intrinsics] | None:
        with closing(self.frames(side)) as frames:
            return next(frames, None)

    def frames(self, side: str) -> Frames:
        with closing(self.shots(side)) as shots:
            yield from ((shot.image, intrinsics_of(shot.info)) for shot in shots)

    def shots(self, side: str) -> Generator[Shot, None, None]:
        topic = f"/cameras/{side}_hand_camera"
        images = _Newest(f"{topic}/image", ImageMessage)
        infos = _Newest(f"{topic}/camera_info", CameraInfo)
        try:
            info = infos.take()
            while info is not None and (message := images.take()) is not None:
                try:
                    image = from_image_message(message)
                except InputError as error:
                    rospy.logerr("cannot use the frames of %s: %s", topic, error)
                    return
                stamp = message.header.stamp or rospy.get_rostime()
                yield Shot(image, Header(0, stamp, f"{side}_hand_camera"), info)
        finally:
            images.close()
            infos.close()


class _Newest:
    """The last message on a topic. Those that nobody took in time are dropped."""

    def __init__(self, topic: str, kind: Any) -> None:
        self._arrived = threading.Condition()
        self._message: Any = None
        # The buffer must hold a whole frame, or rospy queues stale ones whatever `queue_size` says.
        self._subscriber = rospy.Subscriber(topic, kind, self._keep, queue_size=1, buff_size=2**24)

    def take(self) -> Any:
        """None if nothing comes."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._message is not None, _PATIENCE_SECONDS)
            message, self._message = self._message, None
        return message

    def close(self) -> None:
        self._subscriber.unregister()

    def _keep(self, message: Any) -> None:
        with self._arrived:
            self._message = message
            self._arrived.notify()


def intrinsics_of(info: Any) -> Intrinsics:
    matrix = np.array(info.K, float).reshape(3, 3)
    matrix[:2, 2] -= (info.roi.x_offset, info.roi.y_offset)
    return Intrinsics(matrix, np.array(info.D or (0,) * 5, float))
