"""Talking the operator through the marks. It commands no joint, and never enables the robot."""

from __future__ import annotations

import math
from typing import Callable

import numpy as np

from baxter_poker.errors import PokerError
from baxter_poker.geometry.kinematics import Arm
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import Cause, Clock, Robot
from baxter_poker.robot.calibration.encoders import mean_angles
from baxter_poker.robot.calibration.fit import Fit, fit_table
from baxter_poker.robot.calibration.marks import Mark, marks, verify_touchable
from baxter_poker.robot.calibration.screen import draw_step
from baxter_poker.table.layout import Table

_POLL_SECONDS = 0.02
_PATIENCE_MINUTES = 10
_STEADY = 0.002  # metres
_UPRIGHT = math.cos(math.radians(15))


class Guide:
    """`on_step` is told each instruction on the LCD, and the mark that it is about."""

    def __init__(
        self, robot: Robot, clock: Clock, layout: Table, on_step: Callable[[str, Mark], None]
    ) -> None:
        verify_touchable(layout)
        self._robot = robot
        self._clock = clock
        self._layout = layout
        self._on_step = on_step
        self.description = robot.description()

    def calibrate(self) -> Fit:
        touches = {mark: self._touch(mark) for mark in marks(self._layout)}
        return fit_table(self._layout, touches, self.description)

    def show(self, text: str, mark: Mark | None = None) -> None:
        self._robot.show(draw_step(self._layout, text, mark))

    def wait(self, seconds: float) -> None:
        self._clock.sleep_until(self._clock.now() + seconds)

    def _touch(self, mark: Mark) -> Array:
        """Where the robot believes the mark to be."""
        side = mark.side
        arm = Arm(self.description, side, self._layout.arms.gripper(side).length)
        text = (
            f"Squeeze my {side} cuff and rest the tip on mark {mark.number}. "
            "Then press the cuff's round button."
        )
        while True:
            self.show(text, mark)
            self._on_step(text, mark)
            self._await_press(mark)
            pressed, tip = (arm.tip(mean_angles(self._robot, self._clock, side)) for _ in range(2))
            if not (doubt := self._doubt(pressed, tip)):
                return tip[:3, 3]
            text = f"{doubt} Then press again on mark {mark.number}."

    def _await_press(self, mark: Mark) -> None:
        """A button that is still down from the last mark does not count."""
        deadline = self._clock.now() + 60 * _PATIENCE_MINUTES
        for pressed in (False, True):
            while self._robot.button(mark.side) != pressed:
                if self._clock.now() > deadline:
                    self.show("Calibration was given up. Nothing is saved.")
                    raise PokerError(
                        f"the round button on the {mark.side} cuff was not pressed for "
                        f"{_PATIENCE_MINUTES} minutes; nothing is saved"
                    )
                self.wait(_POLL_SECONDS)

    def _doubt(self, pressed: Array, tip: Array) -> str:
        alarms = self._robot.alarms()
        if Cause.NO_STATE in alarms:
            return "I have lost touch with my joints. Check the network."
        if Cause.ESTOP in alarms:
            return "My motors are off. Enable the robot."
        if -tip[2, 2] < _UPRIGHT:
            return "Point my hand straight down."
        if np.linalg.norm((tip - pressed)[:3, 3]) > _STEADY:
            return "Hold my hand still."
        return ""
