"""How far the arms are from all that they must not touch. Each arm is wrapped in spheres."""

from __future__ import annotations

import math
from typing import Mapping

import numpy as np

from baxter_poker.robot.geometry import Array
from baxter_poker.robot.kinematics import Arm
from baxter_poker.table.layout import Side, Table

CUP_TRAVEL = 0.012
"""How far the cup's bellows give."""
ZONE_MARGIN = 0.03
_MARGIN = 0.005
_TORSO_RADIUS = 0.22

# Each sphere is a frame of `Arm.frames`, a centre in that frame, and a radius.
_UPPER_ARM = [(1, (0, 0, 0), 0.14)] + [(2, (0.015, 0, z), 0.114) for z in (0.02, 0.1, 0.18, 0.25)]
_FOREARM = [(3, (0, 0, 0), 0.118)] + [(4, (0, 0, z), 0.093) for z in (0, 0.07, 0.14, 0.21)]
_WRIST = [(5, (0, 0, 0), 0.099), (5, (0.08, 0, 0), 0.09)]
_HAND = [(7, (0, 0, -0.1), 0.068)] + [(7, (0, 0, z), 0.064) for z in (-0.05, -0.005)]
_FRAMES, _CENTRES, RADII = map(np.array, zip(*_UPPER_ARM, *_FOREARM, *_WRIST, *_HAND))
_BEYOND_ELBOW = slice(len(_UPPER_ARM) + 1, None)


def sphere_centres(frames: Array) -> Array:
    """(..., spheres, 3) for an arm's frames. They hold the official meshes from the shoulder on."""
    links = frames[..., _FRAMES, :3, :]
    return np.asarray((links[..., :3] @ _CENTRES[..., None])[..., 0] + links[..., 3])


def zone_clearance(frames: Array, table: Table) -> float:
    """The least distance from any part of an arm, or a card on its cup, to the person's zone."""
    arm = (sphere_centres(frames)[..., 0] + RADII).max()
    card = (frames[..., 8, 0, 3] + _card_radius(table)).max()
    return table.person_zone_x - float(max(arm, card))


def obstacle(arms: Mapping[Side, Arm], angles: Mapping[Side, Array], table: Table) -> str:
    """What the arms come too near, if anything, given angles for the same instants."""
    frames = {side: arms[side].frames(np.atleast_2d(angles[side])) for side in angles}
    centres = {side: sphere_centres(frames[side]) for side in angles}
    for side in angles:
        if zone_clearance(frames[side], table) < ZONE_MARGIN:
            return "the person's zone"
        if _touches_table(frames[side][:, 8], centres[side], table):
            return "the table"
        from_torso = np.linalg.norm(centres[side][:, _BEYOND_ELBOW, :2], axis=-1)
        if (from_torso - RADII[_BEYOND_ELBOW]).min() < _TORSO_RADIUS:
            return "the torso"
    if len(angles) == 2:
        # Cups may meet each other, to hand a card over, but nothing else.
        left, right = (np.concatenate([centres[s], frames[s][:, 8:, :3, 3]], 1) for s in angles)
        radii = np.append(RADII, 0)
        gaps = np.linalg.norm(left[:, :, None] - right[:, None], axis=-1) - radii - radii[:, None]
        gaps[:, -1, -1] = np.inf
        if gaps.min() < _MARGIN:
            return "the other arm"
    return ""


def _touches_table(tips: Array, centres: Array, table: Table) -> bool:
    above_table = centres[..., 0] + RADII > table.surface.x[0]
    too_low = centres[..., 2] - RADII < table.surface.z + _MARGIN
    tilt = np.linalg.norm(tips[:, :2, 2], axis=-1)
    card_edge = tips[:, 2, 3] - tilt * _card_radius(table)
    return bool((above_table & too_low).any() or card_edge.min() < table.surface.z - CUP_TRAVEL)


def _card_radius(table: Table) -> float:
    return math.hypot(table.cards.width, table.cards.length) / 2
