"""The hand cameras, and the services that open and close them."""

from __future__ import annotations

import errno
from functools import partial
from typing import Any, Mapping

import cv2
import numpy as np
import rospy
from cv_bridge import CvBridge
from sensor_msgs.msg import CameraInfo, Image, RegionOfInterest
from std_msgs.msg import Header
from std_srvs.srv import Empty

from baxter_poker.ros.simulator.bus import Bus
from baxter_poker.sim.camera import FRAME_PERIOD, HAND_LENS, SENSOR, SimulatedCamera
from baxter_poker.srv import CloseCamera, ListCameras, OpenCamera
from baxter_poker.table.layout import Side

_MODES = ((1280, 800), (960, 600), (640, 400), (480, 300), (384, 240), (320, 200))


class Cameras:
    """Every mode is a crop about the sensor's middle, and frames have four channels."""

    def __init__(self, bus: Bus, cameras: Mapping[Side, SimulatedCamera]) -> None:
        self._bus = bus
        self._bridge = CvBridge()
        self._cameras = {f"{side}_hand_camera": camera for side, camera in cameras.items()}
        self._modes: dict[str, tuple[int, int]] = dict.fromkeys(self._cameras, _MODES[-1])
        for name in self._cameras:
            bus.publish(
                f"/cameras/{name}/camera_info",
                CameraInfo,
                1 / FRAME_PERIOD,
                partial(self._info, name),
            )
            bus.publish(
                f"/cameras/{name}/image", Image, 1 / FRAME_PERIOD, partial(self._image, name)
            )
        rospy.Service("/cameras/list", ListCameras, lambda _: [list(self._cameras)])
        rospy.Service("/cameras/open", OpenCamera, self._open)
        rospy.Service("/cameras/close", CloseCamera, self._close)
        rospy.Service("/cameras/reset", Empty, lambda _: [])

    def _open(self, request: Any) -> int:
        mode = (request.settings.width, request.settings.height)
        if request.name not in self._cameras or mode not in _MODES:
            return errno.EINVAL
        self._modes[request.name] = mode
        return 0

    def _close(self, request: Any) -> int:
        self._modes.pop(request.name, None)
        return 0 if request.name in self._cameras else errno.EINVAL

    def _window(self, name: str) -> Any:
        """None while the camera is closed."""
        if (mode := self._modes.get(name)) is None:
            return None
        width, height = mode
        return RegionOfInterest(
            (SENSOR[0] - width) // 2, (SENSOR[1] - height) // 2, height, width, False
        )

    def _image(self, name: str) -> Any:
        if (window := self._window(name)) is None:
            return None
        frame = self._cameras[name].capture()[window.y_offset :, window.x_offset :]
        bgra = cv2.cvtColor(frame[: window.height, : window.width], cv2.COLOR_BGR2BGRA)
        message = self._bridge.cv2_to_imgmsg(bgra, "bgra8")
        message.header = Header(0, self._bus.stamp, f"/{name}")
        return message

    def _info(self, name: str) -> Any:
        if (window := self._window(name)) is None:
            return None
        projection = np.column_stack([HAND_LENS.matrix, np.zeros(3)])
        projection[:2, 2] -= (window.x_offset, window.y_offset)
        return CameraInfo(
            header=Header(0, self._bus.stamp, f"/{name}"),
            height=window.height,
            width=window.width,
            distortion_model="plumb_bob",
            D=HAND_LENS.distortion.tolist(),
            K=HAND_LENS.matrix.ravel().tolist(),
            R=np.eye(3).ravel().tolist(),
            P=projection.ravel().tolist(),
            roi=window,
        )
