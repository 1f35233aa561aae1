"""The vision node, without ROS."""

from __future__ import annotations

from typing import Callable

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.interfaces.goals import ArmStatus, Motion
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
        self._watcher, self._arms_rest = "", False
        bus.subscribe(ARM_STATUS, self._follow)

    @property
    def side(self) -> str:
        """The arm whose frames are wanted, if any."""
        if self._watcher or not self._arms_rest:
            return self._watcher
        return next((s for s in SIDES if self._watch.could_learn_the_room(s, self._joints)), "")

    def judge(self, side: Side, image: Image, intrinsics: Intrinsics) -> None:
        joints = {arm: self._joints(arm) for arm in SIDES}
        if side == self._watcher:
            self.publish(self._watch.guard(side, image, intrinsics, joints))
        elif self._arms_rest:
            self._watch.learn_the_room(side, image, intrinsics, joints)

    def _follow(self, status: ArmStatus) -> None:
        if status.watcher != self._watcher:
            self._watch.look_away()
        self._watcher, self._arms_rest = status.watcher, status.motion is Motion.RESTING
