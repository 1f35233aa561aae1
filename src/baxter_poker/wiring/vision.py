"""The vision node, without ROS."""

from __future__ import annotations

from typing import Callable

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.perception.hand_watch import HandWatch
from baxter_poker.perception.pipeline import CameraPerception, Cameras
from baxter_poker.table.layout import SIDES, Side, Table
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Sighting
from baxter_poker.wiring.topics import ARM_STATUS, WATCH, Bus


def perception_for(
    cameras: Cameras,
    table: Table,
    urdf: str,
    joints: Callable[[Side], Array],
    on_sighting: Callable[[str, Image, Sighting], None] | None = None,
) -> CameraPerception:
    return CameraPerception(cameras, NetworkReader(chips=False), table, urdf, joints, on_sighting)


class WatchCore:
    def __init__(self, bus: Bus, urdf: str, table: Table, joints: Callable[[Side], Array]) -> None:
        self._watch, self._joints = HandWatch(urdf, table), joints
        self.publish = bus.publisher(WATCH)
        self.side = ""
        """The arm whose frames are wanted, if any."""
        bus.subscribe(ARM_STATUS, self._follow)

    def judge(self, side: Side, image: Image, intrinsics: Intrinsics) -> None:
        joints = {arm: self._joints(arm) for arm in SIDES}
        self.publish(self._watch.guard(side, image, intrinsics, joints))

    def _follow(self, status: ArmStatus) -> None:
        if status.watcher != self.side:
            self._watch.look_away()
        self.side = status.watcher
