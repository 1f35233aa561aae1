"""The robot's own self-collision avoidance, which overrules any command."""

from __future__ import annotations

from typing import Collection, Mapping

import numpy as np

from baxter_poker.geometry.kinematics import Arm
from baxter_poker.geometry.poses import Array
from baxter_poker.sim.robot.hull import HAND_FRAME, furthest_travels
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.table.layout import SIDES, Side, other

_SUPPRESSION_TICKS = round(0.2 / TICK)
_PUSH_SPEED = 0.05  # m/s, for each hand


class Avoidance:
    def __init__(self, arms: Mapping[Side, Arm], distance: float) -> None:
        """It keeps the hands that far apart."""
        self._arms = arms
        self._distance = distance
        self._lifted_for = dict.fromkeys(SIDES, 0)
        self._checked_at: Array | float = 0.0
        self._room = 0.0 if distance else np.inf
        self.pushing: set[Side] = set()
        self.seconds_pushing = self.seconds_suppressed = 0.0

    def suppress(self, side: Side) -> None:
        self._lifted_for[side] = _SUPPRESSION_TICKS

    def deflect(self, before: Array, after: Array, powered: Collection[Side]) -> None:
        """Change `after`, the angles that the servos would reach in this tick, in place."""
        lifted = [side for side in SIDES if self._lifted_for[side]]
        for side in lifted:
            self._lifted_for[side] -= 1
        self.pushing = set()
        if sum(furthest_travels(after - self._checked_at).values()) > self._room / 2:
            self._push(before, after, [side for side in powered if side not in lifted])
        self.seconds_pushing += TICK * bool(self.pushing)
        self.seconds_suppressed += TICK * bool(lifted)

    def _push(self, before: Array, after: Array, sides: list[Side]) -> None:
        frames = {side: self._arms[side].frames(before[ARM_JOINTS[side]]) for side in SIDES}
        hands = {side: frames[side][HAND_FRAME, :3, 3] for side in SIDES}
        distance = float(np.linalg.norm(hands["left"] - hands["right"]))
        self._checked_at, self._room = before, distance - self._distance
        least_retreat = min(-self._room / 2, _PUSH_SPEED * TICK)
        for side in sides:
            joints, own = frames[side][:HAND_FRAME, :3], ARM_JOINTS[side]
            away = (hands[side] - hands[other(side)]) / distance
            levers = np.cross(joints[..., 2], hands[side] - joints[..., 3]) @ away
            missing = least_retreat - levers @ (after[own] - before[own])
            if missing > 1e-6:
                after[own] += levers * missing / (levers @ levers)
                self.pushing.add(side)
