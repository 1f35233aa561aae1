"""The joints' position controllers: late, slow, springy, and never quite on target."""

from __future__ import annotations

import math
from typing import Sequence

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.sim.robot.traits import JointTraits

TICK = 0.01


class Servos:
    """Each joint is a delay, then a second-order lag with a cap on its speed."""

    def __init__(self, limbs: Sequence[Sequence[JointTraits]], angles: Array) -> None:
        """`angles` are those of all the `limbs`, one after another."""
        joints = [joint for limb in limbs for joint in limb]
        self.angles = angles.copy()
        self._speeds = np.zeros(len(joints))
        self.retune(joints)
        self._sags, self._phases = np.array([(j.sag, j.sag_phase) for j in joints]).T
        self._slopes = np.zeros((len(joints), len(joints)))
        first = 0
        for limb in limbs:
            own = slice(first, first + len(limb))
            self._slopes[own, own] = [joint.sag_slopes[: len(limb)] for joint in limb]
            first = own.stop
        delays = np.array([round(joint.delay / TICK) for joint in joints])
        self._goals = np.tile(self.angles, (delays.max() + 1, 1))
        """The last few, newest first."""
        self._due = delays, np.arange(len(joints))
        self._offsets = self._sag()
        self.commands = self.angles - self._offsets

    def retune(self, joints: Sequence[JointTraits]) -> None:
        """Take on these joints' lag and damping."""
        self._lags = np.array([joint.lag for joint in joints])
        self._gains = np.array([_one_tick(joint) for joint in joints]).T

    def hold(self, joints: slice) -> None:
        """Stop dead, and forget the commands that are on their way."""
        self.commands[joints] = self.angles[joints] - self._offsets[joints]
        self._goals[:, joints] = self.angles[joints]
        self._speeds[joints] = 0

    def step(self, top_speeds: Array) -> None:
        self._goals[1:] = self._goals[:-1]
        self._goals[0] = self.commands + self._offsets
        errors, speeds = self._goals[self._due] - self.angles, self._speeds
        mean_speeds = self._gains[0] * errors + self._gains[1] * speeds
        speeds = self._gains[2] * errors + self._gains[3] * speeds
        self.angles += np.minimum(np.maximum(mean_speeds, -top_speeds), top_speeds) * TICK
        self._speeds = np.minimum(np.maximum(speeds, -top_speeds), top_speeds)
        self._offsets = self._sag()

    def commands_for(self, joints: slice, speeds: Array) -> Array:
        """Those that, for now, would move these joints at these speeds."""
        return np.asarray((self.angles - self._offsets)[joints] + speeds * self._lags[joints])

    def to_go(self) -> Array:
        return np.asarray(np.abs(self.commands + self._offsets - self.angles))

    def _sag(self) -> Array:
        return np.asarray(self._sags * np.sin(self._phases + self._slopes @ self.angles))


def _one_tick(joint: JointTraits) -> tuple[float, float, float, float]:
    """What the error and the speed add to the mean speed over a tick, and to the speed after it.

    This is the exact solution, so that a stiff joint is as stable as a soft one.
    """
    if math.isinf(joint.damping):
        return 1 / joint.lag, 0, 0, 0
    frequency = 2 * joint.damping / joint.lag
    spring = np.array([(0, 1), (-(frequency**2), -2 * joint.damping * frequency)])
    rates, modes = np.linalg.eig(spring)
    (stay, coast), (brake, keep) = (modes * np.exp(rates * TICK) @ np.linalg.inv(modes)).real
    return (1 - stay) / TICK, coast / TICK, -brake, keep
