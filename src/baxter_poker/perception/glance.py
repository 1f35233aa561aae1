"""A hand camera's frame as a `Glance`: whether a hand is in, and what lies on the spots."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Callable, Hashable

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import measured_arms, mount_error
from baxter_poker.geometry.poses import Array, Image, inverse
from baxter_poker.interfaces.observations import Glance
from baxter_poker.perception.hand_watch import HandWatch
from baxter_poker.perception.landmarks import Landmarks, Registration
from baxter_poker.perception.spot_contents import SpotReader
from baxter_poker.table.layout import SIDES, CameraCorrection, Side, Table

_SAME_VIEWPOINT = 0.1  # metres
_ENOUGH_SPOTS = 8
_GLANCES_BETWEEN_TRIES = 10


class GlanceReader:
    def __init__(self, urdf: str, table: Table, joints: Callable[[Side], Array]) -> None:
        self._arms = measured_arms(urdf, table)
        self._robot = table.robot
        self._watch = HandWatch(urdf, table)
        self._spots = SpotReader(table)
        self._joints = joints
        self._landmarks = Landmarks(table)
        self._registered: dict[Hashable, Registration] = {}
        self._tries: Counter[Hashable] = Counter()

    def glance(self, side: Side, image: Image, intrinsics: Intrinsics) -> Glance:
        joints = {arm: self._joints(arm) for arm in SIDES}
        watch = self._watch.judge(side, image, intrinsics, joints)
        intrinsics = self._arms[side].intrinsics(intrinsics)
        camera = self._arms[side].camera(joints[side])
        if not self._robot.arm(side).camera:
            error = self._error(side, image, intrinsics, camera)
            intrinsics, camera = intrinsics.corrected(error), camera @ mount_error(error)
        flat = self._spots.flattened(image, intrinsics, inverse(camera))
        return replace(self._spots.read(flat), hand=watch.hand, blind=watch.blind)

    def _error(
        self, side: Side, image: Image, intrinsics: Intrinsics, camera: Array
    ) -> CameraCorrection:
        """An uncalibrated camera is centimetres out from up here, so the spots have to guide it."""
        viewpoint = (side, *(camera[:3, 3] / _SAME_VIEWPOINT).round())
        best = self._registered.get(viewpoint)
        spots = len(best.spots) if best else 0
        is_due = not spots or self._tries[viewpoint] % _GLANCES_BETWEEN_TRIES == 0
        self._tries[viewpoint] += 1
        if best is None or (spots < _ENOUGH_SPOTS and is_due):
            found = self._landmarks.register(image, intrinsics, camera)
            if best is None or len(found.spots) >= spots:
                best = self._registered[viewpoint] = found
        return best.error
