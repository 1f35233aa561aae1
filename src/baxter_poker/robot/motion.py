"""Streaming a planned motion to the arms, and stopping when anything is amiss."""

from __future__ import annotations

from typing import Callable

import numpy as np

from baxter_poker.robot.postures import Pair, Postures
from baxter_poker.robot.protocol import COMMAND_PERIOD, ArmError, Clock, Robot
from baxter_poker.robot.trajectory import with_lead
from baxter_poker.table.layout import SIDES

_ARRIVED = 0.015  # rad; a real arm settles within 0.013
_STILL = 0.01  # rad/s
_OFF_COURSE = 0.2
_SETTLE_SECONDS = 3.0
_LONGEST_STRIDE = 5  # periods; after a stall the motion resumes rather than leaps


class Mover:
    def __init__(self, robot: Robot, clock: Clock, postures: Postures) -> None:
        self._robot = robot
        self._clock = clock
        self._arms = postures.arms
        self._lag = postures.table.arms.lag

    def joints(self) -> Pair:
        return {side: self._robot.joints(side) for side in SIDES}

    def follow(self, plan: Pair, guard: Callable[[], None]) -> None:
        """Return once the arms are at the plan's end. `guard` raises to stop them sooner."""
        moving = {side: angles for side, angles in plan.items() if np.ptp(angles, axis=0).any()}
        try:
            if moving:
                self._stream(moving, guard)
                self._settle({side: angles[-1] for side, angles in moving.items()}, guard)
        except BaseException:
            # The command is well ahead of the arm, so merely falling silent would let it run on.
            for side in moving:
                self._robot.command(side, self._robot.joints(side))
            raise

    def _stream(self, plan: Pair, guard: Callable[[], None]) -> None:
        commands = {side: with_lead(self._arms[side], plan[side], self._lag) for side in plan}
        length = max(map(len, plan.values()))
        progress = 0.0
        while (index := round(progress)) < length:
            for side, angles in plan.items():
                if np.abs(self._robot.joints(side) - angles[index]).max() > _OFF_COURSE:
                    raise ArmError(f"my {side} arm is not following its path")
            elapsed = self._send({side: commands[side][index] for side in plan}, guard)
            progress += min(elapsed / COMMAND_PERIOD, _LONGEST_STRIDE)

    def _settle(self, goal: Pair, guard: Callable[[], None]) -> None:
        deadline = self._clock.now() + _SETTLE_SECONDS
        while self._clock.now() < deadline:
            before = self.joints()
            elapsed = sum(self._send(goal, guard) for _ in range(3))
            after = self.joints()
            if all(
                np.abs(after[side] - goal[side]).max() < _ARRIVED
                and np.abs(after[side] - before[side]).max() <= _STILL * elapsed
                for side in goal
            ):
                return
        raise ArmError("something is keeping my arm from its goal")

    def _send(self, angles: Pair, guard: Callable[[], None]) -> float:
        """Command the arms for one period, and give the time that really passed."""
        if hindrance := self._robot.hindrance():
            raise ArmError(hindrance)
        guard()
        began = self._clock.now()
        for side, command in angles.items():
            self._robot.command(side, command)
        self._clock.sleep_until(began + COMMAND_PERIOD)
        return self._clock.now() - began
