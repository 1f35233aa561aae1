"""The hand cameras as `Cameras`. Each is listened to only while somebody wants its frames."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np
import rospy
from cv_bridge import CvBridge, CvBridgeError
from sensor_msgs.msg import CameraInfo
from sensor_msgs.msg import Image as ImageMessage

from baxter_poker.errors import InputError
from baxter_poker.game.eyes import Frames
from baxter_poker.msg import CameraSettings
from baxter_poker.robot.lens import Lens
from baxter_poker.srv import OpenCamera
from baxter_poker.table.layout import SIDES
from baxter_poker.vision.images import to_bgr

_RESOLUTION = (1280, 800)
_FRAMES_A_SECOND = 5
_PATIENCE_SECONDS = 5.0


class TopicCameras:
    def __init__(self) -> None:
        self._bridge = CvBridge()

    def open(self) -> None:
        """Ask for the whole sensor: a camera starts at 320x200, and smaller modes are crops."""
        rospy.wait_for_service("/cameras/open")
        settings = CameraSettings(*_RESOLUTION, _FRAMES_A_SECOND, [])
        for side in SIDES:
            if error := rospy.ServiceProxy("/cameras/open", OpenCamera)(
                f"{side}_hand_camera", settings
            ).err:
                rospy.logwarn("cannot open the %s hand camera (error %d)", side, error)

    def frames(self, side: str) -> Frames:
        topic = f"/cameras/{side}_hand_camera"
        images, infos = (
            _Newest(f"{topic}/image", ImageMessage),
            _Newest(f"{topic}/camera_info", CameraInfo),
        )
        try:
            info = infos.take()
            while info is not None and (message := images.take()) is not None:
                try:
                    image = to_bgr(self._bridge.imgmsg_to_cv2(message), message.encoding)
                except (CvBridgeError, InputError) as error:
                    rospy.logerr("cannot use the frames of %s: %s", topic, error)
                    return
                yield image, _lens(info)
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


def _lens(info: Any) -> Lens:
    matrix = np.array(info.K, float).reshape(3, 3)
    matrix[:2, 2] -= (info.roi.x_offset, info.roi.y_offset)
    return Lens(matrix, np.array(info.D or (0,) * 5, float))
