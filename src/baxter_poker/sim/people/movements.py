"""A simulated person's hand, carrying pieces across the table."""

from __future__ import annotations

import math
from typing import Iterator, Mapping

import numpy as np

from baxter_poker.geometry.poses import Array, blend, pose, shifted
from baxter_poker.interfaces.table_state import PERSON
from baxter_poker.sim.people.places import places
from baxter_poker.sim.world.protocol import World
from baxter_poker.sim.world.scene import OUT_OF_SIGHT_Z
from baxter_poker.table.layout import Point, Point3, Table

Movement = Iterator[float]
"""Moves things a little, then yields the seconds until it should go on."""

_FRAME = 0.05
_HAND_SPEED = 0.9
_SHORTEST_MOVE = 0.25
_LIFT = 0.06
_SHOULDER, _PALM = 0.25, 0.04  # beyond the table's edge, and behind the fingertips


class Running:
    """A movement that is under way."""

    def __init__(self, movement: Movement) -> None:
        self._movement = movement
        self._pause = 0.0
        self.finished = False

    def step(self, seconds: float) -> None:
        self._pause -= seconds
        if self._pause < 1e-9 and not self.finished:
            self._pause = next(self._movement, 0.0)
            self.finished = not self._pause


class PersonsHand:
    """People reach in one at a time, so one hand serves for them all."""

    def __init__(self, world: World, table: Table, people: int = 1) -> None:
        self._world = world
        self._table = table
        self.places = places(table, people)
        self.busy = False
        """From the start of a movement until the hand is withdrawn."""
        self.lend_to(PERSON)

    def lend_to(self, name: str) -> None:
        self.place, surface = self.places[name], self._table.surface
        if not self.busy:
            self._edge = np.array([surface.x[1] + 0.05, self.place.y, surface.z + 0.05])
            self._at = self.fingertips = self._edge

    @property
    def pose(self) -> Array:
        return pose(self.fingertips, (0, 0, self._heading(*self.fingertips[:2])))

    @property
    def is_over_the_line(self) -> bool:
        return bool(self.fingertips[0] < self._table.line_x(self.fingertips[1]))

    def carry(self, targets: Mapping[int, Array]) -> Movement:
        """Reach for some pieces, and set them down together."""
        if not targets:
            return
        starts = {piece: self._world.piece_poses()[piece].copy() for piece in targets}
        yield from self._travel(_top(starts), {}, {})
        yield from self._travel(_top(targets), starts, targets)

    def rest_on(self, place: Point, seconds: float) -> Movement:
        yield from self._travel(np.array([*place, self._table.surface.z + 0.002]), {}, {})
        yield seconds

    def cover(self, place: Point, seconds: float) -> Movement:
        """With the flat of the hand."""
        (x, y), heading = place, self._heading(*place)
        fingertips = x - _PALM * math.cos(heading), y - _PALM * math.sin(heading)
        yield from self.rest_on(fingertips, seconds)

    def glide_to(self, place: Point3) -> Movement:
        """In a straight line."""
        yield from self._travel(np.array(place), {}, {}, lift=0)

    def withdraw(self) -> Movement:
        if self._at is not self._edge:
            yield from self._travel(self._edge, {}, {})
        self._world.move_hand(pose((-2, 0, OUT_OF_SIGHT_Z)))
        self.busy = False

    def _heading(self, x: float, y: float) -> float:
        """From the fingertips to the elbow. Somebody alone can move along, and reach squarely."""
        if not self.place.seat.is_one_of_several:
            return 0.0
        return math.atan2(self.place.y - y, self._table.surface.x[1] + _SHOULDER - x)

    def _travel(
        self, to: Array, starts: Mapping[int, Array], ends: Mapping[int, Array], lift: float = _LIFT
    ) -> Movement:
        self.busy = True
        seconds = max(float(np.linalg.norm(to - self._at)) / _HAND_SPEED, _SHORTEST_MOVE)
        for time in np.linspace(0, 1, round(seconds / _FRAME) + 1)[1:]:
            share = time * time * (3 - 2 * time)
            arc = (0, 0, lift * math.sin(math.pi * share))
            self.fingertips = self._at + share * (to - self._at) + arc
            self._world.move_hand(self.pose)
            for piece, start in starts.items():
                self._world.place(piece, shifted(blend(start, ends[piece], share), arc))
            yield _FRAME
        self._at = to


def _top(poses: Mapping[int, Array]) -> Array:
    return max(poses.values(), key=lambda placed: float(placed[2, 3]))[:3, 3]
