"""How far the arms are from all that they must not touch. Each arm is wrapped in spheres."""

from __future__ import annotations

from typing import Dict, Mapping, Tuple

import numpy as np

from baxter_poker.geometry.kinematics import Arm
from baxter_poker.geometry.poses import Array, Flags
from baxter_poker.table.layout import SIDES, Side, Table

CUP_TRAVEL = 0.012
"""How far the cup's bellows give."""
ZONE_MARGIN = 0.03
HANDS_APART = 0.265
"""Any closer, and a Baxter's self-collision avoidance may push them off their paths."""
_MARGIN = 0.005
_TORSO_RADIUS = 0.22
_LEEWAY = 0.002  # for an arm that starts too near something: its encoders jitter

_REACH_DEPTH, _REACH_HEIGHT = 0.2, 0.18
"""How far over the line, and how high, a careless hand is expected."""
_NEAR_A_HAND = 0.15

# Each sphere is a frame of `Arm.frames`, a centre in that frame, and a radius.
_UPPER_ARM = [(1, (0, 0, 0), 0.14)] + [(2, (0.015, 0, z), 0.114) for z in (0.02, 0.1, 0.18, 0.25)]
_FOREARM = [(3, (0, 0, 0), 0.118)] + [(4, (0, 0, z), 0.093) for z in (0, 0.07, 0.14, 0.21)]
_WRIST = [(5, (0, 0, 0), 0.099), (5, (0.08, 0, 0), 0.09)]
_HAND = [(7, (0, 0, -0.1), 0.068)] + [(7, (0, 0, z), 0.064) for z in (-0.05, -0.005)]
_FRAMES, _CENTRES, RADII = map(np.array, zip(*_UPPER_ARM, *_FOREARM, *_WRIST, *_HAND))
_BEYOND_ELBOW = slice(len(_UPPER_ARM) + 1, None)
_PALM = len(RADII) - 1

# Cups may meet each other, to hand a card over, but nothing else.
_RADII_WITH_CUP = np.append(RADII, 0)
_LEAST_BETWEEN = _RADII_WITH_CUP[:, None] + _RADII_WITH_CUP + _MARGIN
_LEAST_BETWEEN[-1, -1] = -np.inf

Margins = Dict[Tuple[str, str], Array]
"""For an arm or both, and an obstacle: the room to spare at each instant, below 0 if none."""


def sphere_centres(frames: Array) -> Array:
    """(..., spheres, 3) for an arm's frames. They hold the official meshes from the shoulder on."""
    links = frames[..., _FRAMES, :3, :]
    return np.asarray((links[..., :3] @ _CENTRES[..., None])[..., 0] + links[..., 3])


def in_reach(arm: Arm, angles: Array, table: Table, spare: float = 0.0) -> Flags:
    """Whether, at each instant, a hand that strays over the line could come near the arm."""
    centres = _with_cup(arm.frames(angles))
    behind = np.maximum(_short_of_the_line(table, centres) - _REACH_DEPTH, 0)
    above = np.maximum(centres[..., 2] - table.surface.z - _REACH_HEIGHT, 0)
    gaps = np.hypot(behind, above) - _RADII_WITH_CUP
    return np.asarray(gaps.min(axis=-1) < _NEAR_A_HAND + spare)


class Clearance:
    """Judges the angles of one arm or both, given for one instant or for the same instants."""

    def __init__(
        self,
        arms: Mapping[Side, Arm],
        table: Table,
        start: Mapping[Side, Array] | None = None,
        hands_apart: float = 0.0,
    ) -> None:
        """An arm for which no angles are given stands at `start`.

        One that is too near something there may move, so long as it gets no nearer.
        """
        self._arms = arms
        self._table = table
        self._hands_apart = hands_apart
        self._card_radius = table.cards.radius
        self._standing = {s: _with_cup(arms[s].frames(a)) for s, a in (start or {}).items()}
        at_start = self._margins(start or {})
        self._least = {key: min(float(margin) - _LEEWAY, 0) for key, margin in at_start.items()}

    def obstacle(self, angles: Mapping[Side, Array]) -> str:
        """What the arms come too near, if anything."""
        return next((what for what, too_near in self._verdicts(angles) if too_near.any()), "")

    def blocked(self, angles: Mapping[Side, Array]) -> Flags:
        return np.asarray(np.any([too_near for _, too_near in self._verdicts(angles)], axis=0))

    def _verdicts(self, angles: Mapping[Side, Array]) -> list[tuple[str, Flags]]:
        margins = self._margins(angles).items()
        return [(key[1], margin < self._least.get(key, 0)) for key, margin in margins]

    def _margins(self, angles: Mapping[Side, Array]) -> Margins:
        margins: Margins = {}
        centres = dict(self._standing)
        for side in angles:
            frames = self._arms[side].frames(angles[side])
            centres[side] = _with_cup(frames)
            spheres, tips = centres[side][..., :-1, :], frames[..., 8, :, :]
            margins[side, "the person's zone"] = self._to_zone(spheres, tips)
            margins[side, "the table"] = self._to_table(spheres, tips)
            from_axis = np.hypot(spheres[..., 0], spheres[..., 1]) - RADII
            margins[side, "the torso"] = from_axis[..., _BEYOND_ELBOW].min(-1) - _TORSO_RADIUS
        if len(centres) == len(SIDES):
            ways = centres["left"][..., :, None, :] - centres["right"][..., None, :, :]
            distances = np.sqrt(np.einsum("...i,...i", ways, ways))
            margins["both", "the other arm"] = (distances - _LEAST_BETWEEN).min(axis=(-2, -1))
            if self._hands_apart:
                margins["both", "the other hand"] = distances[..., _PALM, _PALM] - self._hands_apart
        return margins

    def _to_zone(self, spheres: Array, tips: Array) -> Array:
        arm = (_short_of_the_line(self._table, spheres) - RADII).min(-1)
        card = _short_of_the_line(self._table, tips[..., :3, 3]) - self._card_radius
        return np.asarray(np.minimum(arm, card) - ZONE_MARGIN)

    def _to_table(self, spheres: Array, tips: Array) -> Array:
        surface = self._table.surface
        above_table = spheres[..., 0] + RADII > surface.x[0]
        arm = np.where(above_table, spheres[..., 2] - RADII, np.inf).min(-1)
        card = tips[..., 2, 3] - np.hypot(tips[..., 0, 2], tips[..., 1, 2]) * self._card_radius
        return np.asarray(np.minimum(arm - _MARGIN, card + CUP_TRAVEL) - surface.z)


def _short_of_the_line(table: Table, points: Array) -> Array:
    return np.asarray(table.line_x(points[..., 1]) - points[..., 0])


def _with_cup(frames: Array) -> Array:
    return np.concatenate([sphere_centres(frames), frames[..., 8:, :3, 3]], axis=-2)
