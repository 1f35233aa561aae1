"""The ground truth about the pieces: what lies where, and what a cup touches."""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.holdem.cards import DECK, Cards
from baxter_poker.sim.robot.model import BELLOWS
from baxter_poker.sim.world.protocol import World
from baxter_poker.sim.world.scene import OUT_OF_SIGHT_Z, Scene
from baxter_poker.table.layout import Footprint, Point, Table

_LIP_REACH = 0.0005
_STEEPEST_SEAL = math.cos(math.radians(15))
_ON_A_SPOT = 0.02


class Touch(NamedTuple):
    piece: int
    gap: float
    """From the lip to the face; below zero when the bellows are pressed."""
    seals: bool


class Tabletop:
    def __init__(self, world: World, scene: Scene, table: Table) -> None:
        self._world = world
        self._table = table
        self.pieces = scene.pieces
        self._half_sizes = np.array([piece.size for piece in scene.pieces]) / 2
        self._is_chip = np.array([piece.value > 0 for piece in scene.pieces])

    def touch(self, cup: Array) -> Touch | None:
        """The first piece that a cup at this pose presses on."""
        poses = self._world.piece_poses()
        lips = np.einsum("nji,nj->ni", poses[:, :3, :3], cup[:3, 3] - poses[:, :3, 3])
        slants = poses[:, :3, 2] @ cup[:3, 2]
        gaps = -np.sign(slants) * lips[:, 2] - self._half_sizes[:, 2]
        insets, radius = self._insets(lips), self._table.arms.cup_diameter / 2
        touched = (insets > -radius) & (gaps <= _LIP_REACH) & (gaps >= -BELLOWS - _LIP_REACH)
        if not touched.any():
            return None
        piece = int(np.argmin(np.where(touched, gaps, np.inf)))
        seals = insets[piece] >= radius and abs(slants[piece]) >= _STEEPEST_SEAL
        return Touch(piece, float(gaps[piece]), bool(seals))

    def support_z(self, piece: int, pose: Array) -> float:
        """The height of the highest thing under a piece at `pose`, or pressed against by it."""
        poses = self._world.piece_poses()
        centres = np.einsum("nji,nj->ni", poses[:, :3, :3], pose[:3, 3] - poses[:, :3, 3])
        tops = poses[:, 2, 3] + (np.abs(poses[:, 2, :3]) * self._half_sizes).sum(axis=1)
        under = self._insets(centres) > -self._half_sizes[piece, 1]
        under &= tops < pose[2, 3] + BELLOWS
        under[piece] = False
        return float(tops[under].max(initial=self._table.surface.z))

    def top_under(self, point: Array, radius: float, below: float, *but: list[int]) -> float:
        """The height of the highest piece within `radius` of a plumb line, or of the table."""
        poses = self._world.piece_poses()
        ways = np.einsum("nji,nj->ni", poses[:, :2, :2], point[:2] - poses[:, :2, 3])
        tops = poses[:, 2, 3] + self._half_sizes[:, 2]
        under = (self._insets(ways) > -radius) & (tops < below)
        under[[piece for pieces in but for piece in pieces]] = False
        return float(tops[under].max(initial=self._table.surface.z))

    def lowest_z(self, piece: int, pose: Array) -> float:
        return float(pose[2, 3] - np.abs(pose[2, :3]) @ self._half_sizes[piece])

    def chips_near(self, centre: Point, radius: float = _ON_A_SPOT) -> list[int]:
        """Bottom first."""
        return self._near(centre, radius, self._is_chip)

    def deck(self) -> list[int]:
        """Bottom first."""
        return self._near(self._table.spots.deck, _ON_A_SPOT, ~self._is_chip)

    def chips_in_play(self) -> list[int]:
        return self._near((0, 0), math.inf, self._is_chip)

    def cards_on(self, spots: Sequence[Footprint], face_up: bool) -> Cards:
        """The cards that lie on these spots with the given side up, in the spots' order."""
        facing = self._world.piece_poses()[:, 2, 2] * (1 if face_up else -1) > _STEEPEST_SEAL
        wanted = ~self._is_chip & facing
        return tuple(DECK[n] for s in spots for n in self._near((s.x, s.y), _ON_A_SPOT, wanted))

    def worth(self, chips: Sequence[int]) -> int:
        return sum(self.pieces[chip].value for chip in chips)

    def _near(self, centre: Point, radius: float, wanted: Array) -> list[int]:
        places = self._world.piece_poses()[:, :3, 3]
        near = np.linalg.norm(places[:, :2] - centre, axis=1) <= radius
        found = np.flatnonzero(wanted & near & (places[:, 2] > OUT_OF_SIGHT_Z))
        return [int(piece) for piece in sorted(found, key=lambda piece: places[piece, 2])]

    def _insets(self, points: Array) -> Array:
        """How far inside its outline a point in each piece's own frame is."""
        round_edge = self._half_sizes[:, 0] - np.linalg.norm(points[:, :2], axis=1)
        straight_edge = (self._half_sizes[:, :2] - np.abs(points[:, :2])).min(axis=1)
        return np.where(self._is_chip, round_edge, straight_edge)
