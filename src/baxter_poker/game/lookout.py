"""A hand camera's frame as a `Glance`: whether a hand is in, and what lies on the spots."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from baxter_poker.game.protocols import Glance
from baxter_poker.game.survey import Survey
from baxter_poker.game.watch import HandWatch
from baxter_poker.robot.geometry import Array, Image, inverse
from baxter_poker.robot.kinematics import measured_arms
from baxter_poker.robot.lens import Lens
from baxter_poker.table.layout import SIDES, Side, Table


class Lookout:
    def __init__(self, urdf: str, table: Table, joints: Callable[[Side], Array]) -> None:
        self._arms = measured_arms(urdf, table)
        self._watch = HandWatch(urdf, table)
        self._survey = Survey(table)
        self._joints = joints

    def glance(self, side: Side, image: Image, lens: Lens) -> Glance:
        joints = {arm: self._joints(arm) for arm in SIDES}
        watch = self._watch.judge(side, image, lens, joints)
        arm = self._arms[side]
        flat = self._survey.flattened(image, arm.lens(lens), inverse(arm.camera(joints[side])))
        return replace(self._survey.read(flat), hand=watch.hand, blind=watch.blind)
