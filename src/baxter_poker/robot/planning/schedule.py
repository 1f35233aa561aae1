"""Which arm moves when: within the person's reach, only while the other rests and watches."""

from __future__ import annotations

from typing import Container, Iterator, NamedTuple

import numpy as np

from baxter_poker.geometry.clearance import in_reach
from baxter_poker.geometry.kinematics import Pair
from baxter_poker.geometry.poses import Array, Flags
from baxter_poker.interfaces.robot import COMMAND_PERIOD
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.table.layout import SIDES, Side, other

_DELAY_STEP = round(0.05 / COMMAND_PERIOD)
_FIRST_FRAME = round(0.3 / COMMAND_PERIOD)  # from an arm's coming to rest until it has watched


class Schedule(NamedTuple):
    """Everything in it is given for every command period."""

    angles: Pair
    resting: dict[Side, Flags]
    """Whether that arm stands at rest, and so can watch."""
    exposed: Flags
    """Whether an arm is moving within the person's reach."""

    @property
    def moving(self) -> list[Side]:
        return [side for side in SIDES if np.ptp(self.angles[side], axis=0).any()]

    def watcher(self, index: int) -> str:
        """The resting arm, or of two the one that rests the longer."""
        resting = [side for side in SIDES if self.resting[side][index]]
        return max(resting, key=lambda side: self.resting[side][index:].sum(), default="")


def schedules(motions: Pair, postures: Postures, loaded: Container[Side]) -> Iterator[Schedule]:
    """Each way of holding one arm back that leaves nothing unwatched, the quickest first.

    A `loaded` arm cannot watch, since its piece hangs before its camera.
    """
    states = {side: _states(side, motions[side], postures, side in loaded) for side in SIDES}
    delays: list[dict[Side, int]] = [{}]
    if all(len(angles) > 1 for angles in motions.values()):
        for side in SIDES:
            longest = len(motions[other(side)]) + _FIRST_FRAME + _DELAY_STEP
            delays += [{side: delay} for delay in range(_DELAY_STEP, longest, _DELAY_STEP)]

    def length(delay: dict[Side, int]) -> int:
        return max(delay.get(side, 0) + len(motions[side]) for side in SIDES)

    for delay in sorted(delays, key=length):
        steps = {side: np.arange(length(delay)) - delay.get(side, 0) for side in SIDES}
        # One more step at each end stands for the arm before it starts, and after it has stopped.
        now = {
            side: states[side][np.clip(steps[side] + 1, 0, len(motions[side]) + 1)]
            for side in SIDES
        }
        exposed, resting = ({side: now[side][:, n] for side in SIDES} for n in range(2))
        if not any((exposed[side] & ~_has_watched(resting[other(side)])).any() for side in SIDES):
            angles = {side: motions[side].take(steps[side], 0, mode="clip") for side in SIDES}
            yield Schedule(angles, resting, exposed["left"] | exposed["right"])


def unwatched(motions: Pair) -> Schedule:
    """For when no arm can watch until one has moved."""
    steps = np.arange(max(map(len, motions.values())))
    never = np.zeros(len(steps), bool)
    angles = {side: motions[side].take(steps, 0, mode="clip") for side in SIDES}
    return Schedule(angles, dict.fromkeys(SIDES, never), never)


def _states(side: Side, motion: Array, postures: Postures, loaded: bool) -> Flags:
    """Whether it is exposed and whether it rests: before the motion, at each step, and after."""
    before, after = ((False, not loaded and postures.rests(side, motion[n])) for n in (0, -1))
    if len(motion) == 1:
        return np.array([before] * 3)
    exposed = in_reach(postures.arms[side], motion, postures.table)
    return np.vstack([before, np.column_stack([exposed, np.zeros_like(exposed)]), after])


def _has_watched(resting: Flags) -> Flags:
    return np.asarray(resting & resting[np.maximum(np.arange(len(resting)) - _FIRST_FRAME, 0)])
