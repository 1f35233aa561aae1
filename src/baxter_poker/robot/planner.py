"""Motions for both arms at once, checked from end to end before anything moves."""

from __future__ import annotations

import math
from typing import Iterator, Mapping, NamedTuple

import numpy as np

from baxter_poker.robot.clearance import obstacle
from baxter_poker.robot.geometry import Array, shifted
from baxter_poker.robot.kinematics import Match
from baxter_poker.robot.postures import Pair, Postures
from baxter_poker.robot.protocol import ArmError
from baxter_poker.robot.trajectory import Waypoint, padded, time_path
from baxter_poker.table.layout import SIDES, Side

_WAYPOINT_SPACING = 0.025
_TOUCH_SPEED = 0.05
_SAME_POSTURE = 0.02  # rad
_SAME_PLACE = 0.0005
TOUCH_DISTANCE = 0.013
"""The last part of the way to a contact, which is taken slowly."""
_CHECK_EVERY = 4  # command periods: 1 cm at the tip


class Leg(NamedTuple):
    """Where one arm goes: to a posture, and from there in a straight line to a contact."""

    posture: Array | None = None
    contact: Array | None = None
    speed: float = math.inf
    """The most on that line, where it should be slower than usual."""


def legs_to(postures: Pair) -> dict[Side, Leg]:
    return {side: Leg(angles) for side, angles in postures.items()}


class Planner:
    def __init__(self, postures: Postures) -> None:
        self._postures = postures
        self._arms = postures.arms
        self._tip_speed = postures.table.arms.tip_speed

    def plan(self, start: Pair, legs: Mapping[Side, Leg]) -> Pair:
        """Angles for every command period. An arm with no leg stays, unless it is in the way."""
        blocked_by = ""
        for motions in self._attempts(start, legs):
            for timed in _schedules(motions):
                checked = {side: angles[::-_CHECK_EVERY] for side, angles in timed.items()}
                blocked_by = obstacle(self._arms, checked, self._postures.table)
                if not blocked_by:
                    return timed
        raise ArmError(f"I can find no path that stays clear of {blocked_by}")

    def arrived(self, side: Side, angles: Array, leg: Leg) -> bool:
        if leg.contact is not None:
            gap = (self._arms[side].tip(angles) - leg.contact)[:3, 3]
            return bool(np.linalg.norm(gap) < _SAME_PLACE)
        return leg.posture is None or bool(np.abs(leg.posture - angles).max() <= _SAME_POSTURE)

    def _attempts(self, start: Pair, legs: Mapping[Side, Leg]) -> Iterator[Pair]:
        """The direct motions; then with the idle arm sent to rest; then all by way of rest."""
        motions = {side: self._motion(side, start[side], legs.get(side, Leg())) for side in SIDES}
        yield motions
        home = {side: Leg(self._postures.rest[side]) for side in SIDES}
        for side in set(SIDES) - set(legs):
            yield {**motions, side: self._motion(side, start[side], home[side])}
        if all(leg.posture is not None for leg in legs.values()):
            resting = {side: self._motion(side, start[side], home[side]) for side in SIDES}
            onward = {s: self._motion(s, resting[s][-1], legs.get(s, Leg())) for s in SIDES}
            for first in _schedules(resting):
                yield {side: np.concatenate([first[side], onward[side]]) for side in SIDES}

    def _motion(self, side: Side, start: Array, leg: Leg) -> Array:
        path = [Waypoint(start, self._tip_speed)]
        if leg.posture is not None and not self.arrived(side, start, Leg(leg.posture)):
            tip = self._arms[side].tip(start)
            rise = self._postures.travel_z - tip[2, 3]
            if rise > 0.005:
                path += self._line(side, start, shifted(tip, (0, 0, rise)), self._tip_speed)
            path += self._transit(side, path[-1].angles, leg.posture)
        if leg.contact is not None:
            way = leg.contact[:3, 3] - self._arms[side].tip(path[-1].angles)[:3, 3]
            last_part = TOUCH_DISTANCE / max(float(np.linalg.norm(way)), TOUCH_DISTANCE)
            near = shifted(leg.contact, -last_part * way)
            speed = min(leg.speed, self._tip_speed)
            path += self._line(side, path[-1].angles, near, speed)
            path += self._line(side, path[-1].angles, leg.contact, min(_TOUCH_SPEED, speed))
        return time_path(self._arms[side], start, path[1:], self._postures.table.arms.lag)

    def _line(self, side: Side, start: Array, target: Array, speed: float) -> list[Waypoint]:
        arm = self._arms[side]
        way = target[:3, 3] - arm.tip(start)[:3, 3]
        path, angles = [], start
        for share in _shares(way):
            solved = arm.solve(shifted(target, (share - 1) * way), angles)
            if solved is None or np.abs(solved - angles).max() > 0.5:
                raise ArmError(f"my {side} arm cannot go straight there")
            angles = solved
            path.append(Waypoint(angles, speed))
        return path

    def _transit(self, side: Side, start: Array, end: Array) -> list[Waypoint]:
        """The joints turn evenly, bent as little as keeps the tip on a straight line."""
        arm = self._arms[side]
        tip = arm.tip(start)
        way = arm.tip(end)[:3, 3] - tip[:3, 3]
        path = []
        for share in _shares(way):
            even = start + share * (end - start)
            bent = arm.solve(shifted(tip, share * way), even, Match.POSITION)
            path.append(Waypoint(even if bent is None else bent, self._tip_speed))
        return path


def _shares(way: Array) -> Array:
    steps = max(math.ceil(float(np.linalg.norm(way)) / _WAYPOINT_SPACING), 1)
    return np.linspace(0, 1, steps + 1)[1:]


def _schedules(motions: Pair) -> Iterator[Pair]:
    """Both arms together; then one with more and more of a head start."""
    delays: list[dict[Side, int]] = [{}]
    if all(len(angles) > 1 for angles in motions.values()):
        for share in (0.4, 1.0):
            for first, second in (SIDES, SIDES[::-1]):
                delays.append({second: round(share * len(motions[first]))})
    for delay in delays:
        length = max(delay.get(side, 0) + len(angles) for side, angles in motions.items())
        yield {side: padded(angles, delay.get(side, 0), length) for side, angles in motions.items()}
