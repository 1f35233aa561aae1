"""Moving the arms: planned, permitted, tracked, and planned again after any halt."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Callable, Mapping

import numpy as np

from baxter_poker.geometry.kinematics import Pair
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import COMMAND_PERIOD, ArmError, Cause, Clock, Robot
from baxter_poker.robot.control.response import Dynamics
from baxter_poker.robot.control.servo import Servo
from baxter_poker.robot.control.tracking import Tracker
from baxter_poker.robot.planning.planner import Destination, Planner
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.robot.planning.schedule import Schedule
from baxter_poker.robot.safety.supervisor import HaltedError, Supervisor
from baxter_poker.table.layout import SIDES, Side

Guard = Callable[[], None]
"""Called before every command. It raises to end the move."""
OnPlan = Callable[[Schedule], object]

_TOUCHING, _POSED = (0.001, 0.01), (0.003, 0.02)
"""How near its goal a tip has arrived, and at what speed: at a contact, and in the air."""
_NEAR_ENOUGH = 0.025  # rad; where feedback gets no closer, since real arms stop up to 0.02 away
_OFF_COURSE = 0.25  # rad
_SETTLE_SECONDS = 1.5
_STUCK_SECONDS = 3.0
_COAST_SECONDS = 0.3  # after a halt, until the arms surely stand
_LONGEST_SILENCE = 0.18  # by then the robot is about to stop the arms itself
_MOST_DETOURS = 3


class _StalledError(HaltedError):
    """This computer fell silent for so long that the arms are no longer where it thinks."""


class Mover:
    def __init__(
        self,
        robot: Robot,
        clock: Clock,
        postures: Postures,
        supervisor: Supervisor,
        on_plan: OnPlan = bool,
    ) -> None:
        self._robot = robot
        self._clock = clock
        self._postures = postures
        self._supervisor = supervisor
        self._on_plan = on_plan
        measured = postures.table.robot
        self._servos = {side: Servo(measured.arm(side), robot.joints(side)) for side in SIDES}
        self._planner = Planner(postures, self.response, robot.holding)
        self._still_at = self._read_at = -math.inf
        self.tempo = 1.0
        """The share of their usual speed at which the next moves are made."""

    def response(self, side: Side) -> Dynamics:
        """What the moves so far have shown of each joint."""
        return self._servos[side].response.likeliest

    def angles(self, side: Side) -> Array:
        """Those of an arm that stands still, with the encoders' jitter filtered out."""
        return self._servos[side].angles(self._robot.joints(side))

    def go(
        self,
        destinations: Mapping[Side, Destination],
        guard: Guard,
        close: bool = False,
        ahead: Pair | None = None,
    ) -> None:
        """Return once the arms are there, however long they have to wait on the way."""
        touching = any(to.contact is not None and to.care for to in destinations.values())
        detours = 0
        while detours <= _MOST_DETOURS:
            while self._clock.now() < self._still_at:
                guard()
                self._clock.sleep_until(self._clock.now() + COMMAND_PERIOD)
            start = {side: self.angles(side) for side in SIDES}
            schedule, complete = self._planner.plan(start, destinations, close, ahead)
            if not schedule.moving:
                return
            self._on_plan(schedule)
            with suppress(HaltedError), self._supervisor.permit(schedule.watcher(0), guard):
                # An arm may have been led away while we waited.
                if all(np.abs(self.angles(s) - start[s]).max() < _NEAR_ENOUGH for s in SIDES):
                    self._follow(schedule, guard, _TOUCHING if touching else _POSED)
                    if complete:
                        return
                    detours += 1
        raise ArmError("my arms are in each other's way")

    def _follow(self, schedule: Schedule, guard: Guard, tolerance: tuple[float, float]) -> None:
        tracker = Tracker(self._robot, self._postures, self._servos, schedule, self.tempo)
        self._read_at = self._clock.now()
        try:
            self._travel(tracker, schedule, guard)
            self._settle(tracker, schedule, guard, tolerance)
        except (_StalledError, KeyboardInterrupt):
            self._still_at = self._clock.now() + _COAST_SECONDS
            raise
        except HaltedError:
            self._brake(tracker, until=lambda: tracker.stands)
            self._still_at = self._clock.now() + _COAST_SECONDS
            raise
        except Exception:
            self._brake(tracker, until=lambda: tracker.is_back)
            raise
        finally:
            tracker.hold()

    def _travel(self, tracker: Tracker, schedule: Schedule, guard: Guard) -> None:
        index, advanced_at = tracker.index, self._clock.now()
        while not tracker.finished:
            self._step(tracker, schedule, guard)
            if tracker.index > index:
                index, advanced_at = tracker.index, self._clock.now()
            if self._clock.now() > advanced_at + _STUCK_SECONDS:
                raise ArmError("something is keeping my arm from its goal")

    def _settle(
        self, tracker: Tracker, schedule: Schedule, guard: Guard, tolerance: tuple[float, float]
    ) -> None:
        deadline = self._clock.now() + _SETTLE_SECONDS
        while self._clock.now() < deadline:
            if tracker.is_within(*tolerance) and tracker.joint_error() < _NEAR_ENOUGH / 2:
                return
            self._step(tracker, schedule, guard)
        if tracker.joint_error() > _NEAR_ENOUGH:
            raise ArmError("something is keeping my arm from its goal")

    def _brake(self, tracker: Tracker, until: Callable[[], bool]) -> None:
        """Stop on the path, which is known to be clear, unless the arms can no longer be led."""
        tracker.brake()
        deadline = self._clock.now() + _COAST_SECONDS
        with suppress(_StalledError):
            while not (self._robot.alarms() or _is_off_course(tracker)):
                if until() or self._clock.now() >= deadline:
                    return
                self._command(tracker)
        self._still_at = self._clock.now() + _COAST_SECONDS

    def _step(self, tracker: Tracker, schedule: Schedule, guard: Guard) -> None:
        self._supervisor.verify(schedule.watcher(tracker.index), schedule.exposed[tracker.index])
        guard()
        self._command(tracker)
        if _is_off_course(tracker):
            self._supervisor.pause(Cause.COLLISION)

    def _command(self, tracker: Tracker) -> None:
        """Command the arms for one period, of which the time spent thinking is part."""
        tracker.command()
        self._clock.sleep_until(self._read_at + COMMAND_PERIOD)
        before, self._read_at = self._read_at, self._clock.now()
        seconds = self._read_at - before
        if seconds > _LONGEST_SILENCE:
            raise _StalledError
        tracker.advance(seconds)


def _is_off_course(tracker: Tracker) -> bool:
    return tracker.joint_error() > _OFF_COURSE
