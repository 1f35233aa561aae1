"""A hand camera's frame as a `Glance`: whether a hand is in, and what lies on the spots."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable, NamedTuple

import numpy as np

from baxter_poker.geometry.intrinsics import Frame, Intrinsics
from baxter_poker.geometry.kinematics import measured_arms
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.interfaces.goals import Vector
from baxter_poker.interfaces.observations import OTHER, Glance, LooseChip, Watch
from baxter_poker.perception.chip_set import ChipSet
from baxter_poker.perception.empty_table import Comparison, Marks
from baxter_poker.perception.hand_watch import HandWatch
from baxter_poker.perception.landmarks import Landmarks
from baxter_poker.perception.plan_view import Plan
from baxter_poker.perception.spot_contents import SpotReader
from baxter_poker.perception.stack_heights import StackGauge, Vantage
from baxter_poker.perception.tray import Tray
from baxter_poker.perception.viewpoint import Viewpoint
from baxter_poker.table.layout import SIDES, Side, Table, other
from baxter_poker.table.spots import Area
from baxter_poker.vision.networks import MODELS, Network

_SAME_VIEWPOINT = 0.06  # metres
_OFFSET_STEP = 0.004  # so that the arms meet the same few postures again
_UNMOVED = 0.006
_SPECK = 0.001  # m² of noise, in dim light. It may halt an arm, but must not take a gesture back
_TALLEST = 3.4  # chips, beyond which a count could be one out
_FLAT, _WHOLE = 1.55, 0.4  # chips: the most that one may measure, and that a stack may be out by


class _Sight(NamedTuple):
    watch: Watch
    viewpoint: Viewpoint
    camera: tuple[Image, Intrinsics, Array]
    """Its frame, its lens and its pose."""

    @property
    def is_clear(self) -> bool:
        return not (self.watch.hand or self.watch.blind)

    def compared(self) -> Comparison:
        return self.viewpoint.compare(*self.camera, undisturbed=self.is_clear)


class GlanceReader:
    def __init__(
        self,
        urdf: str,
        table: Table,
        joints: Callable[[Side], Array],
        frame: Callable[[Side], Frame],
    ) -> None:
        self._table, self._joints, self._frame = table, joints, frame
        self._arms, self._watch = measured_arms(urdf, table), HandWatch(urdf, table)
        self._plan, self._marks, self._landmarks = Plan(table), Marks(), Landmarks(table)
        self._viewpoints: list[tuple[Side, Array, Viewpoint]] = []
        finder = Network(MODELS / "finder.onnx")
        self._spots = SpotReader(table, self._plan, finder)
        self._tray, self._gauge = Tray(table, self._plan, finder), StackGauge(table, self._plan)
        self._lying_flat: list[complex] = []
        """The chips that have been found so since a hand was last in."""
        self.chip_set = ChipSet(table.chips)

    def glance(self, side: Side) -> Glance:
        if (sight := self._look(side)) is None:
            return Glance(blind=True)
        view = sight.compared()
        glance = replace(self._spots.read(view), hand=sight.watch.hand, blind=sight.watch.blind)
        if not sight.is_clear:
            self._lying_flat = []
            return glance
        chips, unclear = self._chips(side, sight, self._vantage(sight, view))
        covered = (*glance.covered, *[Area.PERSON_BET] * bool(chips or unclear))
        return replace(glance, covered=covered, chips=chips, unclear=unclear)

    def learn_table(self) -> bool:
        self.chip_set.lessons = {}
        sights = [sight for side in SIDES if (sight := self._look(side)) and sight.is_clear]
        for sight in sights:
            sight.viewpoint.learn(*sight.camera)
        return len(sights) == len(SIDES)

    def learn_chip(self, chip: LooseChip) -> bool:
        sight = self._look(self._table.arms.chip_arm)
        if sight is None or not sight.is_clear:
            return False
        place, radius = complex(chip.offset.x, chip.offset.y), self._table.chips.diameter / 2
        discs = (d for d in self._tray.discs(sight.compared()) if abs(d.place - place) < radius)
        return any(self.chip_set.learn(chip.colour, disc) for disc in discs)

    def _look(self, side: Side) -> _Sight | None:
        if (frame := self._frame(side)) is None:
            return None
        (image, intrinsics), joints = frame, {arm: self._joints(arm) for arm in SIDES}
        watch, arm = self._watch.judge(side, image, intrinsics, joints, _SPECK), self._arms[side]
        camera = arm.camera(joints[side])
        viewpoint = self._viewpoint(side, camera[:3, 3])
        return _Sight(watch, viewpoint, (image, arm.intrinsics(intrinsics), camera))

    def _viewpoint(self, side: Side, eye: Array) -> Viewpoint:
        for its_side, its_eye, viewpoint in self._viewpoints:
            if its_side == side and np.linalg.norm(its_eye - eye) < _SAME_VIEWPOINT:
                return viewpoint
        landmarks = None if self._table.robot.arm(side).camera else self._landmarks
        viewpoint = Viewpoint(self._table, self._plan, self._marks, landmarks)
        self._viewpoints.append((side, eye, viewpoint))
        return viewpoint

    def _vantage(self, sight: _Sight, view: Comparison) -> Vantage:
        spot = (*self._table.spots.person_bet, self._table.surface.z)
        return Vantage(view, self._tray.discs(view), sight.camera[2][:3, 3] - spot)

    def _chips(
        self, side: Side, sight: _Sight, near: Vantage
    ) -> tuple[tuple[LooseChip, ...], bool]:
        """Each stack's from the top down, and whether they cannot be counted."""
        heights, thickness = [1.0] * len(near.discs), self._table.chips.thickness
        if sight.viewpoint.is_exact:
            heights = self._heights(side, near)
        tops, chips = [disc.place for disc in near.discs], []
        feet = [near.foot(top, height * thickness) for top, height in zip(tops, heights)]
        for disc, foot, height in zip(near.discs, feet, heights):
            x, y = (round(way / _OFFSET_STEP) * _OFFSET_STEP for way in (foot.real, foot.imag))
            colour = self.chip_set.name(disc)
            chips += [
                LooseChip(colour, Vector(round(x, 3), round(y, 3), round(level * thickness, 4)))
                for level in reversed(range(round(height)))
            ]
        unsure = any(
            abs(height - round(height)) > _WHOLE or height > _TALLEST for height in heights
        )
        unknown = any(chip.colour == OTHER for chip in chips)
        return tuple(chips), unsure or unknown or self._tray.is_untidy(near.view, tops, feet)

    def _heights(self, side: Side, near: Vantage) -> list[float]:
        """In chips. The other camera is asked only if one of them may be a stack."""
        tops, flat = [disc.place for disc in near.discs], [1.0] * len(near.discs)
        if all(any(abs(top - known) < _UNMOVED for known in self._lying_flat) for top in tops):
            return flat
        sight = self._look(other(side))
        if sight is None or not sight.is_clear:
            return flat
        far = self._vantage(sight, sight.compared())
        measured = self._gauge.heights(near, far) if sight.viewpoint.is_exact else flat
        heights = [height if height and height > _FLAT else 1.0 for height in measured]
        self._lying_flat = [top for top, height in zip(tops, heights) if height == 1]
        return heights
