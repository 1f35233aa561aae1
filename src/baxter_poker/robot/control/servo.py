"""One arm's feedback law: the command that keeps its encoders on a moving target."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.geometry.kinematics import JOINTS
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import COMMAND_PERIOD
from baxter_poker.robot.control.response import Response
from baxter_poker.table.layout import MeasuredArm

BANDWIDTH = 5.0
"""In rad/s: how quickly feedback closes an error. It is low, to bear a delay of 0.1 s."""
_DAMPING = 0.8
_FILTER_BANDWIDTH = 20.0
_JITTER = 0.004  # rad; no reading of a still joint strays further
_ELSEWHERE = 0.1  # rad
_MOVING = 0.1  # rad/s: over two encoder counts in a period
_LONGEST_GAP = 0.07  # seconds without a new reading that are bridged
_STALL_MEMORY = 10.0  # seconds of moving


class Target(NamedTuple):
    angles: Array
    speeds: Array
    accelerations: Array


class Servo:
    def __init__(self, measured: MeasuredArm, reading: Array) -> None:
        self.response = Response(measured)
        self._still = np.zeros(len(JOINTS))
        self.target = Target(reading, self._still, self._still)
        self._reading = self._last_heard = reading
        self._unheard_seconds = 0.0
        self.longest_stall = 0.0
        """The most seconds by which a command has lately been overdue."""
        self.errors, self.error_rates = self._still, self._still
        """By how much the filtered readings trail the target."""

    def angles(self, reading: Array) -> Array:
        """Where a still arm is: as last filtered, unless the `reading` shows that it has moved."""
        filtered = self.target.angles - self.errors
        return filtered if np.abs(reading - filtered).max() < _JITTER else reading

    def start(self, angles: Array, target: Array) -> None:
        """The arm stands still at `angles`."""
        if np.abs(angles - self.target.angles).max() > _ELSEWHERE:
            self.response.forget_sags()
        self.response.restart(angles)
        self.target, self._reading = Target(target, self._still, self._still), angles
        self.errors, self.error_rates = target - angles, self._still

    def observe(self, reading: Array, target: Target, heading_for: Array, seconds: float) -> None:
        """Take in a reading, made after that long under the last command."""
        remembered = self.longest_stall * np.exp(-seconds / _STALL_MEMORY)
        self.longest_stall = max(remembered, seconds - COMMAND_PERIOD)
        reading = self._made_up_if_late(reading, target, seconds)
        self.response.learn(self._reading, heading_for, seconds, self.target.speeds)
        self.target, self._reading = target, reading
        # An alpha-beta filter. It follows the error, which is small and slow, and so adds no lag.
        memory = np.exp(-_FILTER_BANDWIDTH * seconds)
        expected = self.errors + self.error_rates * seconds
        surprises = target.angles - reading - expected
        self.errors = expected + (1 - memory**2) * surprises
        self.error_rates = self.error_rates + (1 - memory) ** 2 / seconds * surprises

    def _made_up_if_late(self, reading: Array, target: Target, seconds: float) -> Array:
        """A moving arm never reads the same twice. Taken at its word, it would be pushed on."""
        is_repeat = np.array_equal(reading, self._last_heard)
        self._last_heard = reading
        self._unheard_seconds = is_repeat * (self._unheard_seconds + seconds)
        is_moving = np.abs(self.target.speeds - self.error_rates).max() > _MOVING
        if is_moving and 0 < self._unheard_seconds < _LONGEST_GAP:
            return np.asarray(target.angles - self.errors - self.error_rates * seconds)
        return reading

    def push(self) -> Array:
        """How far beyond the target the arm has to be sent, to keep up with it."""
        lags, inertias = self.response.at_least
        stiffness = np.maximum(np.maximum(BANDWIDTH * lags, BANDWIDTH**2 * inertias), 1)
        damping = np.maximum(2 * _DAMPING * np.sqrt(stiffness * inertias) - lags, 0)
        ahead = lags * self.target.speeds + inertias * self.target.accelerations
        return np.asarray(ahead + (stiffness - 1) * self.errors + damping * self.error_rates)
