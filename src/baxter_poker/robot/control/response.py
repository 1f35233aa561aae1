"""How each joint answers its commands, learned as it moves.

The model is `B q'' + T q' + q = command + sag`, with a lag T that takes in any delay, and an
inertia B. It is linear in all three, so a Kalman filter for each joint follows them. Both sides
first pass through one low-pass filter, which keeps the equation true and yields the derivatives.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.geometry.kinematics import JOINTS
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.robot import COMMAND_PERIOD
from baxter_poker.table.layout import MeasuredArm

_LAG, _INERTIA, _SAG = range(3)
_LEAST, _MOST = np.array([0.02, 0.0, -0.035]), np.array([0.8, 0.25, 0.035])
_UNKNOWN = (0.25, 0.03)
_DOUBTS = np.array([0.2, 0.05, 0.015])  # standard deviations at the start
_WANDER = np.array([0.006, 0.001, 0.004])  # in a second of moving, as a standard deviation
_MISFIT = np.array([0.006, 0.002, 0.0015])  # of the equation: per rad/s, per rad/s², at rest
_LEARNING_PERIOD = 0.025
_SMOOTHING = 0.06  # seconds, of each of the low-pass filter's three stages
_MOVING = 0.02  # rad/s; slower than this, the derivatives are mostly jitter
_SAG_RATE = 0.05  # rad/s
_MOST_INERTIA = 0.55  # times the lag squared: a joint that overshoots by 6%, or a pure delay
_SURE = 1.5  # standard deviations


class Dynamics(NamedTuple):
    """Each joint's T and B."""

    lags: Array
    inertias: Array


class Response:
    def __init__(self, measured: MeasuredArm) -> None:
        self._estimates = np.zeros((len(JOINTS), 3))
        self._estimates[:, _LAG] = measured.lags or _UNKNOWN[0]
        self._estimates[:, _INERTIA] = measured.inertias or _UNKNOWN[1]
        # A calibration may be another robot's, so it earns no trust until moves bear it out.
        doubts = np.maximum(_DOUBTS, self._estimates / _SURE)
        self._covariances = doubts[..., None] ** 2 * np.eye(3)
        self._origin = np.zeros(len(JOINTS))
        self._stages = np.zeros((4, 3, len(JOINTS)))
        """The filter's input and its three stages, for the angles, the commands and a constant."""
        self._unlearned_seconds = 0.0
        self.sags = np.zeros(len(JOINTS))
        """These follow the estimates slowly: a quick joint would leap at a step in its command."""
        self._conclude()

    def restart(self, angles: Array) -> None:
        """The arm stands still here."""
        self._origin = angles
        self._stages[:] = 0
        self._stages[0, 2] = 1

    def forget_sags(self) -> None:
        self._covariances[:, _SAG, _SAG] = _DOUBTS[_SAG] ** 2

    def learn(self, angles: Array, command: Array, seconds: float, driven: Array) -> None:
        """For that long since it read `angles`, the arm has had `command`.

        `driven` are the speeds that it was meant to have.
        """
        self._stages[0, 0], self._stages[0, 1] = angles - self._origin, command - self._origin
        steps = max(round(seconds / COMMAND_PERIOD), 1)
        share = seconds / steps / _SMOOTHING
        for _ in range(steps):
            self._stages[1:] += (self._stages[:-1] - self._stages[1:]) * share
        most = _SAG_RATE * seconds
        self.sags = self.sags + np.clip(self._estimates[:, _SAG] - self.sags, -most, most)
        self._unlearned_seconds += seconds
        if self._unlearned_seconds > _LEARNING_PERIOD:
            self._correct(driven)
            self._conclude()
            self._unlearned_seconds = 0.0

    def _correct(self, driven: Array) -> None:
        first, second, third = self._stages[1:, 0]
        speeds = (second - third) / _SMOOTHING
        accelerations = (first - 2 * second + third) / _SMOOTHING**2
        slopes = np.array([speeds, accelerations, -self._stages[3, 2]]).T
        misfits = self._stages[3, 1] - third - (slopes * self._estimates).sum(axis=1)
        noises = ((slopes * _MISFIT) ** 2).sum(axis=1) + _MISFIT[_SAG] ** 2
        learnable = np.ones_like(slopes)
        learnable[:, :_SAG] = (np.maximum(np.abs(speeds), np.abs(driven)) > _MOVING)[:, None]
        slopes *= learnable
        wandering = learnable * _WANDER**2 * self._unlearned_seconds
        self._covariances += wandering[..., None] * np.eye(3)
        spreads = np.einsum("jab,jb->ja", self._covariances, slopes)
        gains = spreads / ((spreads * slopes).sum(axis=1) + noises)[:, None]
        self._estimates = np.clip(self._estimates + gains * misfits[:, None], _LEAST, _MOST)
        self._estimates[:, _INERTIA] = _plausible(*self._estimates.T[:_SAG]).inertias
        self._covariances -= gains[:, :, None] * spreads[:, None, :]

    def _conclude(self) -> None:
        doubts = np.sqrt(self._covariances.diagonal(axis1=1, axis2=2))
        self.likeliest = Dynamics(*self._estimates.T[:_SAG])
        self.at_least = _plausible(*np.maximum(self._estimates - _SURE * doubts, _LEAST).T[:_SAG])
        """To overrate a lag is to overspeed, so these are the ones to act on."""
        self.lag_doubts: Array = doubts[:, _LAG]


def _plausible(lags: Array, inertias: Array) -> Dynamics:
    """A late joint that trembles looks like all inertia, and gains to suit would sustain it."""
    return Dynamics(lags, np.minimum(inertias, _MOST_INERTIA * lags**2))
