"""Moving the arms: planned, permitted, streamed, and planned again after any halt."""

from __future__ import annotations

from contextlib import suppress
from typing import Callable, Mapping

import numpy as np

from baxter_poker.robot.planner import Leg, Planner
from baxter_poker.robot.postures import Pair, Postures
from baxter_poker.robot.protocol import COMMAND_PERIOD, ArmError, Cause, Clock, Robot
from baxter_poker.robot.supervisor import HaltedError, Supervisor
from baxter_poker.robot.trajectory import with_lead
from baxter_poker.table.layout import SIDES, Side, other

Guard = Callable[[], None]
"""Called before every command. It raises to end the move."""

_ARRIVED = 0.015  # rad; a real arm settles within 0.013
_STILL = 0.01  # rad/s
_OFF_COURSE = 0.2
_SETTLE_SECONDS = 3.0
_LONGEST_STRIDE = 5  # periods; after a stall the motion resumes rather than leaps


class Mover:
    def __init__(
        self, robot: Robot, clock: Clock, postures: Postures, supervisor: Supervisor
    ) -> None:
        self._robot = robot
        self._clock = clock
        self._postures = postures
        self._planner = Planner(postures)
        self._supervisor = supervisor

    def go(self, legs: Mapping[Side, Leg], guard: Guard) -> None:
        """Return once the arms are there, however long they have to wait on the way.

        A cup is beyond the board only while the other arm is at rest, where its camera watches.
        """
        while plan := self._next_plan(legs):
            watcher = next((side for side in SIDES if side not in plan and self._rests(side)), "")
            with suppress(HaltedError), self._supervisor.permit(watcher, guard):
                if self._starts_here(plan):  # an arm may have been led away during a stop
                    self._follow(plan, guard)
                    if self._achieves(plan, legs):
                        return

    def _next_plan(self, legs: Mapping[Side, Leg]) -> Pair:
        """The moving arms' angles: for the whole move, or for what must come first."""
        start = self._joints()
        plan = self._moving(self._planner.plan(start, legs))
        beyond = [s for s in SIDES if self._postures.beyond_board(s, plan.get(s, start[s]))]
        if not plan or not beyond or (list(plan) == beyond[:1] and self._rests(other(beyond[0]))):
            return plan
        already = self._postures.beyond_board(beyond[0], start[beyond[0]])
        first = beyond[0] if already and self._rests(other(beyond[0])) else other(beyond[0])
        if self._rests(first):
            return self._alone(beyond[0], legs.get(beyond[0], Leg()))
        return self._alone(first, Leg(self._postures.rest[first]))

    def _alone(self, side: Side, leg: Leg) -> Pair:
        return self._moving(self._planner.plan(self._joints(), {side: leg, other(side): Leg()}))

    def _achieves(self, plan: Pair, legs: Mapping[Side, Leg]) -> bool:
        ends = {**self._joints(), **{side: angles[-1] for side, angles in plan.items()}}
        return all(self._planner.arrived(side, ends[side], leg) for side, leg in legs.items())

    def _starts_here(self, plan: Pair) -> bool:
        return all(np.abs(plan[s][0] - self._robot.joints(s)).max() < _ARRIVED for s in plan)

    def _rests(self, side: Side) -> bool:
        return self._planner.arrived(side, self._robot.joints(side), Leg(self._postures.rest[side]))

    def _joints(self) -> Pair:
        return {side: self._robot.joints(side) for side in SIDES}

    @staticmethod
    def _moving(plan: Pair) -> Pair:
        return {side: angles for side, angles in plan.items() if np.ptp(angles, axis=0).any()}

    def _follow(self, plan: Pair, guard: Guard) -> None:
        try:
            self._stream(plan, guard)
            self._settle({side: angles[-1] for side, angles in plan.items()}, guard)
        except (Exception, KeyboardInterrupt):
            # The command is well ahead of the arm, so merely falling silent would let it run on.
            for side in plan:
                self._robot.command(side, self._robot.joints(side))
            raise

    def _stream(self, plan: Pair, guard: Guard) -> None:
        arms, lag = self._postures.arms, self._postures.table.arms.lag
        commands = {side: with_lead(arms[side], plan[side], lag) for side in plan}
        length = max(map(len, plan.values()))
        progress = 0.0
        while (index := round(progress)) < length:
            elapsed = self._send({side: commands[side][index] for side in plan}, guard)
            progress += min(elapsed / COMMAND_PERIOD, _LONGEST_STRIDE)
            for side, angles in plan.items():
                if np.abs(self._robot.joints(side) - angles[index]).max() > _OFF_COURSE:
                    self._supervisor.pause(Cause.COLLISION)

    def _settle(self, goal: Pair, guard: Guard) -> None:
        deadline = self._clock.now() + _SETTLE_SECONDS
        while self._clock.now() < deadline:
            before = self._joints()
            elapsed = sum(self._send(goal, guard) for _ in range(3))
            after = self._joints()
            if all(
                np.abs(after[side] - goal[side]).max() < _ARRIVED
                and np.abs(after[side] - before[side]).max() <= _STILL * elapsed
                for side in goal
            ):
                return
        raise ArmError("something is keeping my arm from its goal")

    def _send(self, angles: Pair, guard: Guard) -> float:
        """Command the arms for one period, and give the time that really passed."""
        self._supervisor.verify()
        guard()
        began = self._clock.now()
        for side, command in angles.items():
            self._robot.command(side, command)
        self._clock.sleep_until(began + COMMAND_PERIOD)
        return self._clock.now() - began
