"""The vision node, without ROS."""

from __future__ import annotations

from typing import Callable

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.perception.hand_watch import HandWatch
from baxter_poker.table.layout import SIDES, Side, Table
from baxter_poker.wiring.topics import ARM_STATUS, WATCH, Bus


class WatchCore:
    def __init__(self, bus: Bus, urdf: str, table: Table, joints: Callable[[Side], Array]) -> None:
        self._watch, self._joints = HandWatch(urdf, table), joints
        self.publish = bus.publisher(WATCH)
        self.side = ""
        """The arm whose frames are wanted, if any."""
        bus.subscribe(ARM_STATUS, lambda status: setattr(self, "side", status.watcher))

    def judge(self, side: Side, image: Image, intrinsics: Intrinsics) -> None:
        joints = {arm: self._joints(arm) for arm in SIDES}
        self.publish(self._watch.guard(side, image, intrinsics, joints))
