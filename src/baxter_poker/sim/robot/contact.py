"""Collisions: of an arm with the table or the other arm, and of a cup with a piece."""

from __future__ import annotations

from typing import Callable, Mapping, Tuple

import numpy as np

from baxter_poker.geometry.kinematics import Arm
from baxter_poker.geometry.poses import Array
from baxter_poker.sim.robot.grippers import Grippers
from baxter_poker.sim.robot.hull import arm_hull, furthest_travels
from baxter_poker.sim.robot.model import FLOOR_Z
from baxter_poker.sim.robot.servos import TICK
from baxter_poker.sim.tabletop import Tabletop
from baxter_poker.sim.world.protocol import ARM_JOINTS
from baxter_poker.table.layout import SIDES, Side, Table

Contact = Tuple[Tuple[Side, ...], str]
"""The arms that are in it, and what they hit."""

_ALARM_SECONDS = 0.5
_FURTHER = 0.001  # by which a contact has to deepen to be felt again, or to open to be over


class Contacts:
    """A contact counts once. It is felt as it deepens, so that an arm can be backed out of it."""

    def __init__(
        self, arms: Mapping[Side, Arm], grippers: Grippers, tabletop: Tabletop, table: Table
    ) -> None:
        self._arms = arms
        self._grippers = grippers
        self._tabletop = tabletop
        self.hulls = {side: arm_hull(table.arms, side) for side in SIDES}
        surface = table.surface
        self._table_corners = np.array([surface.x, surface.y, (FLOOR_Z, surface.z)]).T
        self._above_all = surface.z + (table.chips.tallest_stack + 4) * table.chips.thickness
        self._angles: Array | float = 0.0
        self._rooms: dict[Contact, float] = {(tuple(SIDES), "each other"): 0.0}
        """How much further its arms can travel before it has to be looked for again."""
        self._rooms.update({((side,), "table"): 0.0 for side in SIDES})
        self._deepest: dict[Contact, float] = {}
        self._alarms = dict.fromkeys(SIDES, 0.0)
        self.count = 0
        self.on_collision: Callable[[tuple[Side, ...], str], None] = lambda sides, what: None

    @property
    def touching(self) -> bool:
        return bool(self._deepest)

    def felt(self, side: Side) -> bool:
        return self._alarms[side] > 0

    def step(self, angles: Array) -> None:
        """`angles` are where the joints are being driven, whatever may be in their way."""
        for side in SIDES:
            self._alarms[side] -= TICK
        travels, self._angles = furthest_travels(angles - self._angles), angles
        for contact in self._rooms:
            self._rooms[contact] -= sum(travels[side] for side in contact[0])
            if self._rooms[contact] < 0:
                gap = self._gap(contact[0], angles)
                self._rooms[contact] = max(gap, 0)
                self._judge(contact, gap)

    def _judge(self, contact: Contact, gap: float) -> None:
        is_new = gap < 0 and contact not in self._deepest
        if is_new:
            self.count += 1
            self.on_collision(*contact)
        if is_new or gap < self._deepest.get(contact, 0) - _FURTHER:
            self._deepest[contact] = gap
            self._alarms.update(dict.fromkeys(contact[0], _ALARM_SECONDS))
        elif gap > _FURTHER:
            self._deepest.pop(contact, None)

    def _gap(self, sides: tuple[Side, ...], angles: Array) -> float:
        frames = [self._arms[side].frames(angles[ARM_JOINTS[side]]) for side in sides]
        if len(sides) == 1:
            return self._to_table(sides[0], frames[0])
        return self.hulls[sides[0]].gap(frames[0], self.hulls[sides[1]], frames[1])

    def _to_table(self, side: Side, frames: Array) -> float:
        """Or to the pieces on it. It may say less than the truth, but never 0 without contact."""
        centres, radii = self.hulls[side].centres(frames), self.hulls[side].radii
        outside = np.maximum(self._table_corners[0] - centres, centres - self._table_corners[1])
        distances = np.linalg.norm(np.maximum(outside, 0), axis=1)
        gap = float((distances + np.minimum(outside.max(axis=1), 0) - radii).min())
        cup = centres[-1, 2] - radii[-1]
        if cup > self._above_all + 2 * _FURTHER:
            return min(gap, float(cup - self._above_all))
        # Among the stacks, a step to one side may be enough.
        carried = [self._grippers[arm].load for arm in SIDES]
        top = self._tabletop.top_under(centres[-1], radii[-1], self._above_all, *carried)
        load = sum(self._tabletop.pieces[piece].size[2] for piece in self._grippers[side].load)
        return min(gap, float(cup - load - top), 2 * _FURTHER)
