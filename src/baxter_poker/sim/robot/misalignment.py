"""The errors in the joints that no encoder shows."""

from __future__ import annotations

from itertools import product

import numpy as np

from baxter_poker.geometry.kinematics import Arm, Match, untucked
from baxter_poker.geometry.poses import Array, pointing
from baxter_poker.sim.robot.traits import IDEAL, Traits
from baxter_poker.sim.world.protocol import JOINT_ORDER
from baxter_poker.table.layout import SIDES, Table

_IDEALS_TIP_ERROR = 0.003
_LEVER = 1.5  # metres of tip error for a radian of error in every joint
_NUDGE = 0.001  # rad
_HEADROOM = 0.95  # for the postures between those that are tried


def unsensed_errors(
    traits: Traits, urdf: str, table: Table, tip_error: float | None, rng: np.random.Generator
) -> Array:
    """In `JOINT_ORDER`. A `tip_error` takes the place of the robot's own."""
    if traits is IDEAL:
        metres = _IDEALS_TIP_ERROR if tip_error is None else tip_error
        return np.asarray(rng.uniform(-1, 1, len(JOINT_ORDER)) * metres / _LEVER)
    errors = []
    for side in SIDES:
        arm, own = Arm(urdf, side, table.arms.gripper(side).length), traits.arms[side]
        postures, nudge = _over_the_table(arm, table), _NUDGE * np.array(own.misalignment)
        moved = (arm.tip(postures + nudge) - arm.tip(postures))[:, :3, 3]
        metres = own.unsensed if tip_error is None else tip_error
        errors.append(nudge * _HEADROOM * metres / np.linalg.norm(moved, axis=1).max())
    return np.concatenate([*errors, [0.0]])


def _over_the_table(arm: Arm, table: Table) -> Array:
    """With the cup at the corners and the middle of what that arm can reach."""
    first, outwards = untucked(arm.side), 1 if arm.side == "left" else -1
    places = product((table.surface.x[0], table.person_zone_x - 0.1), (-0.2, 0.2, 0.55))
    cups = (pointing((x, outwards * y, table.surface.z), (0, 0, -1)) for x, y in places)
    postures = (arm.solve(cup, first, Match.DIRECTION) for cup in cups)
    return np.array([first, *(angles for angles in postures if angles is not None)])
