"""A simulated operator, who leads an arm to whichever mark the LCD points to."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.geometry.kinematics import Match, untucked
from baxter_poker.geometry.poses import Array, pose, shifted
from baxter_poker.robot.calibration.marks import Mark
from baxter_poker.robot.planning.postures import cup_down
from baxter_poker.sim.people.movements import Movement
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.table.layout import SIDES, Placement, Side, Table
from baxter_poker.table.placing import moved

_AIM = 0.001  # the standard deviation of a touch, each way
_TILT = 0.04  # and of the hand's lean, in radians
_LIFT = (0, 0, 0.12)
_GLANCE_SECONDS = 0.1
_PRESS_SECONDS = 0.5
_JOINT_SPEED = 1.5  # rad/s


class LeadingOperator:
    """They go by their own eyes: by where the tip and the mark truly are."""

    def __init__(
        self, baxter: SimulatedBaxter, layout: Table, truth: Placement, rng: np.random.Generator
    ) -> None:
        self._baxter = baxter
        self._layout = layout
        self._truth = truth
        self._rng = rng
        self._asked: deque[Mark] = deque(maxlen=1)

    def notice(self, mark: Mark) -> None:
        self._asked.append(mark)

    def work(self) -> Movement:
        while True:
            yield _GLANCE_SECONDS
            if self._asked:
                yield from self._touch(self._asked.pop())

    def _touch(self, mark: Mark) -> Movement:
        side, height = mark.side, self._layout.surface.z + self._truth.shift[2]
        tip = cup_down(*moved(self._layout, self._truth, mark.at), height)
        tip = tip @ pose(self._rng.normal(0, _AIM, 3), self._rng.normal(0, _TILT, 3))
        for arm in SIDES:
            if arm != side:
                yield from self._lead(arm, self._baxter.arms[arm].tip(untucked(arm)))
        yield from self._lead(side, shifted(tip, _LIFT))
        yield from self._lead(side, tip)
        self._baxter.buttons_held.add(side)
        yield _PRESS_SECONDS
        self._baxter.buttons_held.discard(side)
        yield from self._lead(side, shifted(tip, _LIFT))
        self._baxter.cuffs_held.clear()

    def _lead(self, side: Side, tip: Array) -> Movement:
        baxter = self._baxter
        goal = baxter.arms[side].solve(tip, untucked(side), Match.DIRECTION)
        if goal is None:
            where = f"({tip[0, 3]:.2f}, {tip[1, 3]:.2f})"
            raise InputError(f"the {side} arm cannot be led to {where}; move that spot closer")
        baxter.cuffs_held.add(side)
        way = goal - baxter.true_joints(side)
        steps = math.ceil(np.abs(way).max() / _JOINT_SPEED / TICK)
        for _ in range(steps):
            baxter.servos.angles[ARM_JOINTS[side]] += way / steps
            yield TICK
