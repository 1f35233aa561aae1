"""Motions for both arms at once, checked from end to end before anything moves."""

from __future__ import annotations

import math
from functools import partial
from typing import Callable, Iterator, Mapping, NamedTuple

import numpy as np

from baxter_poker.geometry.clearance import HANDS_APART, Clearance, in_reach
from baxter_poker.geometry.kinematics import Match, Pair
from baxter_poker.geometry.poses import Array, shifted
from baxter_poker.interfaces.robot import ArmError
from baxter_poker.robot.control.response import Dynamics
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.robot.planning.schedule import Schedule, schedules, unwatched
from baxter_poker.robot.planning.trajectory import CHECK_EVERY, Waypoint, time_path
from baxter_poker.table.layout import SIDES, Side

_WAYPOINT_SPACING = 0.025
_TOUCH_SPEED = 0.05
_UNWATCHED_SPEED = 0.05
_BOWS = np.arange(8) * 0.04
_AWAY = np.array([-0.8, 0, 0.6])  # from the person
_NO_RISE = 0.005
_SAME_POSTURE = 0.025  # rad
TOUCH_DISTANCE = 0.013
"""The last part of the way to a contact, which is taken slowly."""


class Destination(NamedTuple):
    """Where one arm goes: to a posture, and from there in a straight line to a contact."""

    posture: Array | None = None
    contact: Array | None = None
    speed: float = math.inf
    """The most on that line, where it should be slower than usual."""
    care: float = TOUCH_DISTANCE
    """How much of that line's end is taken slowly."""
    glides: bool = False
    """Whether it may pass under the posture, which is over a pile of known height."""


def to_postures(postures: Pair) -> dict[Side, Destination]:
    return {side: Destination(angles) for side, angles in postures.items()}


class Plan(NamedTuple):
    schedule: Schedule
    complete: bool
    """If not, it only makes way for the rest."""


class Planner:
    def __init__(
        self,
        postures: Postures,
        dynamics: Callable[[Side], Dynamics],
        is_loaded: Callable[[Side], bool],
    ) -> None:
        self._postures = postures
        self._arms = postures.arms
        self._rest = to_postures(postures.rest)
        self._tip_speed = postures.table.arms.tip_speed
        self._dynamics = dynamics
        self._is_loaded = is_loaded

    def plan(
        self,
        start: Pair,
        destinations: Mapping[Side, Destination],
        close: bool = False,
        ahead: Pair | None = None,
    ) -> Plan:
        """An arm with no destination stays, unless it is in the way or in reach, or must watch.

        The hands may come `close` only while the robot's own avoidance is suppressed.
        An idle arm goes `ahead` to its next posture, if that can be done at the same time.
        """
        table = self._postures.table
        clearance = Clearance(self._arms, table, start, 0.0 if close else HANDS_APART)
        # It could not leave later, if the arm that would watch it had a card before its camera.
        in_the_open = [side for side in SIDES if in_reach(self._arms[side], start[side], table)]
        leaving = {side: self._rest[side] for side in in_the_open}
        idle = {side: to for side, to in (ahead or {}).items() if side not in destinations}
        obstacles = []
        for schedule, complete in self._attempts(start, {**leaving, **destinations}, idle):
            checked = {side: angles[::-CHECK_EVERY] for side, angles in schedule.angles.items()}
            obstacles.append(clearance.obstacle(checked))
            if not obstacles[-1]:
                return Plan(schedule, complete)
        raise ArmError(f"I can find no path that stays clear of {[*obstacles, 'the person'][0]}")

    def _attempts(
        self, start: Pair, destinations: Mapping[Side, Destination], ahead: Pair
    ) -> Iterator[Plan]:
        """Directly; then with the idle arm sent to rest; then the first step by way of rest."""
        stay = {side: start[side][None] for side in SIDES}
        wanted = {side: self._motion(side, start, to) for side, to in destinations.items()}
        direct = {**stay, **wanted}
        for side, to in to_postures(ahead).items():
            yield from self._timed({**direct, side: self._motion(side, start, to)}, complete=True)
        yield from self._timed(direct, complete=True)
        away = [side for side in SIDES if not self._postures.rests(side, start[side])]
        home = {side: self._motion(side, start, self._rest[side]) for side in away}
        for side in away:
            if side not in destinations:
                yield from self._timed({**direct, side: home[side]}, complete=True)
        self._verify_goal(wanted)
        bound = [side for side, to in destinations.items() if to.posture is None]
        free = [side for side in away if side not in bound]
        for side in sorted(free, key=lambda side: side in destinations):
            yield from self._timed({**stay, side: home[side]}, complete=False)
        if len(away) == len(SIDES):
            for side in sorted(free, key=lambda side: len(home[side])):
                creep = self._motion(side, start, self._rest[side], _UNWATCHED_SPEED)
                yield Plan(unwatched({**stay, side: creep}), complete=False)

    def _timed(self, motions: Pair, complete: bool) -> Iterator[Plan]:
        loaded = list(filter(self._is_loaded, SIDES))
        return (Plan(one, complete) for one in schedules(motions, self._postures, loaded))

    def _verify_goal(self, motions: Pair) -> None:
        """No arm should make way for a move that cannot be made."""
        ends = {side: motion[-1] for side, motion in motions.items()}
        if what := Clearance(self._arms, self._postures.table).obstacle(ends):
            raise ArmError(f"I can find no path that stays clear of {what}")

    def _motion(
        self, side: Side, start: Pair, destination: Destination, top_speed: float = math.inf
    ) -> Array:
        arm, speed = self._arms[side], min(self._tip_speed, top_speed)
        path, posture = [Waypoint(start[side], speed)], destination.posture
        if posture is not None and np.abs(posture - start[side]).max() > _SAME_POSTURE:
            landing = destination.contact if destination.glides else None
            low = self._low_way(side, start[side], posture, landing, speed)
            rise = self._postures.travel_z - arm.tip(start[side])[2, 3]
            path += low or self._up_and_across(side, start[side], rise, posture, speed)
        if destination.contact is not None:
            way = destination.contact[:3, 3] - arm.tip(path[-1].angles)[:3, 3]
            last_part = destination.care / max(float(np.linalg.norm(way)), destination.care, 1e-9)
            near = shifted(destination.contact, -last_part * way)
            speed = min(destination.speed, speed)
            last_speed = min(_TOUCH_SPEED, speed)
            path += self._line(side, path[-1].angles, near, speed)
            path += self._line(side, path[-1].angles, destination.contact, last_speed)
        clearance = Clearance(self._arms, self._postures.table, {side: start[side]})
        return time_path(arm, path, self._dynamics(side), lambda a: clearance.blocked({side: a}))

    def _low_way(
        self, side: Side, start: Array, posture: Array, landing: Array | None, speed: float
    ) -> list[Waypoint]:
        """No higher than the piles under it need, to `posture` or to just over a `landing`."""
        arm, skyline = self._arms[side], self._postures.skyline
        ends = arm.tip(start)[:3, 3], (arm.tip(posture) if landing is None else landing)[:3, 3]
        rise, fall = skyline.lifts(*ends, lands=landing is not None)
        end = posture if landing is None else arm.solve(shifted(landing, (0, 0, fall)), posture)
        if end is None:
            return []
        way = self._up_and_across(side, start, rise, end, speed)
        tips = arm.tip(np.array([start, *(waypoint.angles for waypoint in way)]))[:, :3, 3]
        across = tips[np.argmax(tips[:, 2] > tips[0, 2] + rise - _NO_RISE) :]
        return way if len(across) > 1 and skyline.clears(across, *ends) else []

    def _up_and_across(
        self, side: Side, start: Array, rise: float, end: Array, speed: float
    ) -> list[Waypoint]:
        top = shifted(self._arms[side].tip(start), (0, 0, rise))
        up = self._line(side, start, top, speed) if rise > _NO_RISE else []
        return up + self._transit(side, up[-1].angles if up else start, end, speed)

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

    def _transit(self, side: Side, start: Array, end: Array, speed: float) -> list[Waypoint]:
        """Straight, or between two places out of the person's reach, bowed to stay out of it.

        Where that would dip the elbow into the table, the joints just turn evenly.
        """
        exposed = partial(in_reach, self._arms[side], table=self._postures.table, spare=0.003)
        ways = (self._bowed(side, start, end, bow) for bow in _BOWS)
        straight = way = next(ways)
        if not exposed(np.array([start, end])).any() and exposed(straight).any():
            way = next((bowed for bowed in ways if not exposed(bowed).any()), straight)
        if Clearance(self._arms, self._postures.table, {side: start}).obstacle({side: way}):
            way = np.linspace(start, end, len(way) + 1)[1:]
        return [Waypoint(angles, speed) for angles in way]

    def _bowed(self, side: Side, start: Array, end: Array, bow: float) -> Array:
        """The joints turn evenly, bent as little as keeps the tip on its line."""
        arm = self._arms[side]
        tip = arm.tip(start)
        way = arm.tip(end)[:3, 3] - tip[:3, 3]
        path = []
        for share in _shares(way):
            even = start + share * (end - start)
            aside = bow * math.sin(math.pi * share) * _AWAY
            bent = arm.solve(shifted(tip, share * way + aside), even, Match.POSITION)
            path.append(even if bent is None else bent)
        return np.array(path)


def _shares(way: Array) -> Array:
    steps = max(math.ceil(float(np.linalg.norm(way)) / _WAYPOINT_SPACING), 1)
    return np.linspace(0, 1, steps + 1)[1:]
