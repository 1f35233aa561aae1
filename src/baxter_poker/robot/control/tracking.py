"""Taking the arms along a schedule, at a pace set by what their encoders say."""

from __future__ import annotations

import math
from typing import Mapping

import numpy as np

from baxter_poker.geometry.clearance import Clearance
from baxter_poker.geometry.kinematics import Pair
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import COMMAND_PERIOD, Robot
from baxter_poker.robot.control.servo import BANDWIDTH, Servo, Target
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.robot.planning.schedule import Schedule
from baxter_poker.robot.planning.trajectory import rates
from baxter_poker.table.layout import SIDES, Side

_SPEED_SHARE = 0.98  # of the tip's limit
_PACE_RISE, _PACE_FALL = 1.5, 6.0  # in a second
_PACE_SECONDS = 0.1
_BRAKING, _BRAKING_SECONDS = 3.0, 0.1  # m/s² of the sweep; and the longest that it may take
_BACKING_PERIODS, _NEARLY_STILL = 12, 0.02
_SWING = 1.6  # times the root of a stall's seconds: the share by which the tip's speed may rise
_TIP_ERRORS = (0.006, 0.016)  # at which the arms begin to slow, and at which they wait
_SMALL_ERROR, _MEMORY = 0.0035, 0.985  # at the tip; and the share that is kept in each period
_JOINT_ERRORS = (0.04, 0.1)
_CATCH_UP_PERIODS = round(1 / BANDWIDTH / COMMAND_PERIOD)
_LONGEST_STRIDE = 1.2  # periods; a quick joint would leap at a command that made up for lost time
_LESSER_PUSHES = np.linspace(1, 0, 41)[1:, None]


class _Course:
    """One arm's part."""

    def __init__(self, angles: Array, jacobians: Array) -> None:
        speeds, accelerations = rates(angles)
        self._rows = np.stack([angles, speeds, accelerations], axis=1)
        self.jacobians = jacobians
        self.tip_speeds = np.linalg.norm(np.einsum("nij,nj->ni", jacobians, speeds), axis=1)
        levers = np.linalg.norm(jacobians, axis=1)
        self.sweeps = np.linalg.norm(levers * speeds, axis=1)
        """The tip's speed, were no joint's effect on it to cancel another's."""
        self.surges = (levers * np.abs(accelerations)).max(axis=0)
        """For each joint: the tip speed that a second's error in its lag would add, at most."""

    def target(self, progress: float, pace: float, pace_rate: float) -> Target:
        index = int(progress)
        here, onward = self._rows[index], self._rows[min(index + 1, len(self._rows) - 1)]
        angles, speeds, accelerations = here + (progress - index) * (onward - here)
        return Target(angles, pace * speeds, pace**2 * accelerations + pace_rate * speeds)


class Tracker:
    """The pace is the share of the planned speed at which the schedule is being played."""

    def __init__(
        self,
        robot: Robot,
        postures: Postures,
        servos: Mapping[Side, Servo],
        schedule: Schedule,
        tempo: float = 1.0,
    ) -> None:
        """The pace never rises above `tempo`, nor for any tempo above 1."""
        self._robot, self._top_pace = robot, min(tempo, 1.0)
        self._arms = postures.arms
        self._limit = _SPEED_SHARE * postures.table.arms.tip_speed
        self._servos = {side: servos[side] for side in schedule.moving}
        start = {side: schedule.angles[side][0] for side in SIDES}
        self._clearance = Clearance(postures.arms, postures.table, start)
        self._courses = {
            side: _Course(angles, self._arms[side].jacobian(angles))
            for side, angles in schedule.angles.items()
            if side in self._servos
        }
        self._last = len(schedule.exposed) - 1
        self._commands: Pair = {}
        self._progress, self._rebounds = 0.0, dict.fromkeys(SIDES, 0.0)
        self._braked_at = math.inf
        for side, servo in self._servos.items():
            servo.start(servo.angles(robot.joints(side)), start[side])
        self._pace = min(map(self._pace_for_doubt, self._servos))

    @property
    def index(self) -> int:
        return int(self._progress)

    @property
    def finished(self) -> bool:
        return self.index == self._last

    @property
    def stands(self) -> bool:
        return self._pace <= 0

    @property
    def is_back(self) -> bool:
        """Whether the arms have made up what they overran in braking, and are nearly still."""
        is_near = self._progress < self._braked_at + 1
        return self.stands and is_near and self.is_within(math.inf, _NEARLY_STILL)

    def joint_error(self) -> float:
        return max(float(np.abs(servo.errors).max()) for servo in self._servos.values())

    def is_within(self, distance: float, speed: float) -> bool:
        """Whether each tip is that near its target, and that nearly keeping pace with it."""
        return all(
            self._at_the_tip(side, servo.errors) < distance
            and self._at_the_tip(side, servo.error_rates) < speed
            for side, servo in self._servos.items()
        )

    def command(self) -> None:
        """Push as hard as the feedback asks, or as nearly so as is clear of every obstacle."""
        pushes = {side: servo.push() for side, servo in self._servos.items()}
        targets = {side: servo.target.angles for side, servo in self._servos.items()}
        if self._send({side: targets[side] + pushes[side] for side in pushes}):
            return
        lesser = {
            side: self._arms[side].within_limits(targets[side] + _LESSER_PUSHES * pushes[side])
            for side in pushes
        }
        for clear in np.flatnonzero(~self._clearance.blocked(lesser))[:1]:
            self._send({side: places[clear] for side, places in lesser.items()})

    def hold(self) -> None:
        """The last command may be well ahead of the arm, which would run on if we fell silent."""
        here = {s: servo.angles(self._robot.joints(s)) for s, servo in self._servos.items()}
        if not self._send(here):
            self._send({side: servo.target.angles for side, servo in self._servos.items()})

    def brake(self) -> None:
        """From now on the pace falls as quickly as it may, and the joints slow down in step.

        If each stopped as soon as it could, the slow ones would swing the tip past its limit.
        """
        self._braked_at = self._progress

    def advance(self, seconds: float) -> None:
        """Move the targets on, and read the encoders, that long after the last command."""
        if self._braked_at < math.inf:
            sweep = max(course.sweeps[self.index] for course in self._courses.values())
            most = seconds / min(sweep / _BRAKING + 1e-6, _BRAKING_SECONDS)
            change = max((self._braked_at - self._progress) / _BACKING_PERIODS - self._pace, -most)
        else:
            wanted = min(map(self._allowed_pace, self._servos))
            change = (wanted - self._pace) * -math.expm1(-seconds / _PACE_SECONDS)
            change = min(max(change, -_PACE_FALL * seconds), _PACE_RISE * seconds)
        stride = (self._pace + change / 2) * min(seconds / COMMAND_PERIOD, _LONGEST_STRIDE)
        self._progress = min(self._progress + stride, self._last)
        self._pace += change
        for side, servo in self._servos.items():
            target = self._courses[side].target(self._progress, self._pace, change / seconds)
            reading = self._robot.joints(side)
            servo.observe(reading, target, self._commands.get(side, reading), seconds)

    def _send(self, places: Pair) -> bool:
        """Command the arms to come to rest at these angles, unless that is too near anything."""
        places = {s: self._arms[s].within_limits(a) for s, a in places.items()}
        if self._clearance.obstacle(places):
            return False
        for side, place in places.items():
            arm, sags = self._arms[side], self._servos[side].response.sags
            self._commands[side] = arm.within_limits(place - sags)
            self._robot.command(side, self._commands[side])
        return True

    def _allowed_pace(self, side: Side) -> float:
        servo = self._servos[side]
        planned = self._courses[side].tip_speeds[self.index :][:_CATCH_UP_PERIODS].max()
        # While a command is late the quick joints slow down, and then they leap to catch up.
        planned *= 1 + _SWING * math.sqrt(servo.longest_stall)
        tip_error = self._at_the_tip(side, servo.errors)
        measured = self._at_the_tip(side, servo.target.speeds - servo.error_rates)
        # Errors that cancel at the tip will not all be made up at once.
        apart = float(np.linalg.norm(self._courses[side].jacobians[self.index] * servo.errors))
        # A springy joint is fastest just as it has caught up, so a large error is remembered.
        self._rebounds[side] = max(2 * (apart - _SMALL_ERROR), _MEMORY * self._rebounds[side])
        behind = max(tip_error, apart, self._rebounds[side])
        return min(
            self._pace_for_doubt(side),
            _fade(tip_error, *_TIP_ERRORS),
            _fade(np.abs(servo.errors).max(), *_JOINT_ERRORS),
            # An arm that is behind will catch up, on top of its planned speed.
            max(self._limit - BANDWIDTH * behind, 0) / max(planned, 1e-6),
            self._pace * (self._limit / measured) ** 4 if measured > self._limit else 1.0,
        )

    def _pace_for_doubt(self, side: Side) -> float:
        """The pace p at which `p * top speed + p² * surge` is the limit, whatever the true lags."""
        course = self._courses[side]
        surge = float(np.linalg.norm(course.surges * self._servos[side].response.lag_doubts))
        top = course.tip_speeds.max()
        root = math.sqrt(top**2 + 4 * surge * self._limit)
        return min(2 * self._limit / (top + root + 1e-9), self._top_pace)

    def _at_the_tip(self, side: Side, turns: Array) -> float:
        return math.hypot(*(self._courses[side].jacobians[self.index] @ turns))


def _fade(value: float, full_at: float, none_at: float) -> float:
    return max((none_at - value) / (none_at - full_at), 0.0)
