"""The cameras, and the services that power, open and close them."""

from __future__ import annotations

import errno
from functools import partial
from typing import Any, Mapping, NamedTuple

import cv2
import numpy as np
import rospy
from sensor_msgs.msg import CameraInfo, Image, RegionOfInterest
from std_srvs.srv import Empty

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.ros.graph.images import to_image_message
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.sim.robot.camera import FRAME_PERIOD, SENSOR, SimulatedCamera
from baxter_poker.srv import CloseCamera, ListCameras, OpenCamera
from baxter_poker.table.layout import Side

_HEAD = "head_camera"
_HEAD_INTRINSICS = Intrinsics(np.array([[410.0, 0, 640], [0, 410, 400], [0, 0, 1]]), np.zeros(5))
_SIZES = ((1280, 800), (960, 600), (640, 400), (480, 300), (384, 240), (320, 200))
_RETHINKS_SIZE = (800, 800)
_POWER_UP_SECONDS = 5
_FROM_BGR = {"bgra8": cv2.COLOR_BGR2BGRA, "rgba8": cv2.COLOR_BGR2RGBA, "rgb8": cv2.COLOR_BGR2RGB}


class _Mode(NamedTuple):
    width: int
    height: int
    turns: int = 1
    """Frame periods from one frame to the next."""

    @property
    def corner(self) -> tuple[int, int]:
        return (SENSOR[0] - self.width) // 2, (SENSOR[1] - self.height) // 2


class Cameras:
    """Two of three have power. Every mode is a crop about the middle; the head sees only black."""

    def __init__(self, scheduler: Scheduler, cameras: Mapping[Side, SimulatedCamera]) -> None:
        self._scheduler = scheduler
        self._hands = {f"{side}_hand_camera": camera for side, camera in cameras.items()}
        self._powered_from = dict.fromkeys(self._hands, scheduler.time)
        first_size = _RETHINKS_SIZE if scheduler.quirks.rethink else _SIZES[-1]
        self._open_in = dict.fromkeys(self._hands, _Mode(*first_size))
        for name in (*self._hands, _HEAD):
            topic, hertz = f"/cameras/{name}", 1 / FRAME_PERIOD
            scheduler.publish(f"{topic}/camera_info", CameraInfo, hertz, partial(self._info, name))
            scheduler.publish(f"{topic}/image", Image, hertz, partial(self._image, name))
        if not scheduler.quirks.rethink:
            rospy.Service("/cameras/list", ListCameras, lambda _: [self._powered()])
            rospy.Service("/cameras/open", OpenCamera, self._open)
            rospy.Service("/cameras/close", CloseCamera, self._close)
            rospy.Service("/cameras/reset", Empty, lambda _: [])

    def _powered(self) -> list[str]:
        return [name for name, since in self._powered_from.items() if since <= self._scheduler.time]

    def _open(self, request: Any) -> int:
        size, fps = (request.settings.width, request.settings.height), request.settings.fps
        if request.name not in self._powered() or size not in _SIZES:
            return errno.EINVAL
        turns = max(round(1 / fps / FRAME_PERIOD), 1) if fps > 0 else 1
        self._open_in[request.name] = _Mode(*size, turns)
        return 0

    def _close(self, request: Any) -> int:
        """The power goes to the other two."""
        if request.name not in self._powered():
            return errno.EINVAL
        self._open_in.pop(request.name, None)
        soon = self._scheduler.time + rospy.Duration.from_sec(_POWER_UP_SECONDS)
        others = [name for name in (*self._hands, _HEAD) if name != request.name]
        self._powered_from = {name: self._powered_from.get(name, soon) for name in others}
        return 0

    def _due(self, name: str) -> _Mode | None:
        """The camera's mode, if it has a frame to give now."""
        mode = self._open_in.get(name)
        if mode is None or (name in self._hands and not self._hands[name].delivering):
            return None
        return None if round(self._scheduler.time.to_sec() / FRAME_PERIOD) % mode.turns else mode

    def _image(self, name: str) -> Any:
        if (mode := self._due(name)) is None:
            return None
        whole = np.zeros((*SENSOR[::-1], 3), "u1") if name == _HEAD else self._hands[name].capture()
        left, top = mode.corner
        frame = whole[top : top + mode.height, left : left + mode.width]
        encoding = "rgb8" if self._scheduler.quirks.rethink else self._scheduler.quirks.encoding
        pixels: Any = cv2.cvtColor(frame, _FROM_BGR[encoding]) if encoding in _FROM_BGR else frame
        return to_image_message(pixels, self._scheduler.header(f"/{name}"), encoding)

    def _info(self, name: str) -> Any:
        if (mode := self._due(name)) is None:
            return None
        intrinsics = _HEAD_INTRINSICS if name == _HEAD else self._hands[name].intrinsics
        matrix = intrinsics.matrix
        region = RegionOfInterest(*mode.corner, mode.height, mode.width, False)
        projection = np.column_stack([matrix, np.zeros(3)])
        projection[:2, 2] -= mode.corner
        if name == _HEAD:
            projection[(0, 1), (0, 1)] *= -1
        if self._scheduler.quirks.rethink:  # whose square is the whole of its sensor
            matrix, region = projection[:, :3], RegionOfInterest()
        return CameraInfo(
            header=self._scheduler.header(f"/{name}"),
            height=mode.height,
            width=mode.width,
            distortion_model="plumb_bob",
            D=intrinsics.distortion.tolist(),
            K=matrix.ravel().tolist(),
            R=np.eye(3).ravel().tolist(),
            P=projection.ravel().tolist(),
            roi=region,
        )
