"""Getting hold of a piece, keeping hold of it, and letting go."""

from __future__ import annotations

from contextlib import contextmanager, suppress
from itertools import cycle
from typing import Callable, Iterator, Mapping

import numpy as np

from baxter_poker.geometry.kinematics import Pair
from baxter_poker.geometry.poses import Array, pose
from baxter_poker.interfaces.robot import ArmError, Clock, Robot
from baxter_poker.robot.control.motion import Mover
from baxter_poker.robot.planning.planner import TOUCH_DISTANCE, Destination
from baxter_poker.robot.planning.postures import Postures
from baxter_poker.table.layout import SIDES, Side

_PRESSES = {"suction": (0.006, 0.0065, 0.0065), "electric": (0.004, 0.006, 0.0065)}
"""How far past the surface each try may go. The arm may be 5 mm off either way without
knowing it, and the gripper gives by 12."""
_FEELING_RANGE = 0.01
_FEELING_SPEED = 0.012
_FEELING_PLACES = ((0, 0), (0.008, 0), (-0.008, 0), (0, 0.008), (0, -0.008))
"""The top chip may lie askew."""
_GRIP_SECONDS = 1.0
_RELEASE_SECONDS = 1.5
_POLL_SECONDS = 0.02


class SlippedError(Exception):
    def __init__(self, side: Side) -> None:
        super().__init__(side)
        self.side: Side = side


class _SealedError(Exception):
    """Ends a descent: the cup has found its surface."""


class Grips:
    def __init__(self, robot: Robot, clock: Clock, postures: Postures, mover: Mover) -> None:
        self._robot = robot
        self._clock = clock
        self._postures = postures
        self._mover = mover
        self.cancelled: Callable[[], bool] = bool
        self._close = False
        for side in SIDES:
            cup = postures.table.robot.arm(side)
            robot.set_suction(side, cup.vacuum_threshold, cup.blow_off)

    def holder(self) -> Side | None:
        return next((side for side in SIDES if self._robot.holding(side)), None)

    @contextmanager
    def hands_close(self) -> Iterator[None]:
        """Meanwhile the robot's self-collision avoidance is suppressed.

        That takes a message every few periods, so it is restored even if this process is killed.
        """
        self._close = True
        try:
            yield
        finally:
            self._close = False

    def go(
        self,
        destinations: Mapping[Side, Destination],
        carrier: Side | None = None,
        ahead: Pair | None = None,
    ) -> None:
        """Raises `SlippedError` if the `carrier` loses its piece on the way."""

        def guard() -> None:
            self._verify_wanted()
            if carrier and not self._robot.holding(carrier):
                self._robot.release(carrier)
                raise SlippedError(carrier)

        self._mover.go(destinations, guard, self._close, ahead)

    def take(self, side: Side, approach: Array, thing: str, *surfaces: Array) -> None:
        """Try a few times to grip something, at each of `surfaces` in turn, from `approach`."""
        kind = self._postures.table.arms.gripper(side).kind
        for press, surface in zip(_PRESSES[kind], cycle(surfaces)):
            destination = Destination(approach, surface @ pose((0, 0, press)), glides=True)
            if kind == "suction":
                self._descend_until_sealed(side, destination, surface)
            else:
                self._robot.release(side)
                self.go({side: destination})
            if not self._robot.holding(side):
                self._robot.grip(side)
            if self._wait(lambda: self._robot.holding(side), _GRIP_SECONDS):
                return
            self._robot.release(side)
            self.go({side: Destination(approach)})
        raise ArmError(f"I cannot get hold of {thing}")

    def feel(self, side: Side, approach: Array, surface: Array) -> float:
        """How far above `surface` the cup seals; the least that can be felt if it never does."""
        self.let_go(side)
        for aside in _FEELING_PLACES:
            here = surface @ pose((*aside, 0))
            self.go({side: Destination(approach, here @ pose((0, 0, -_FEELING_RANGE)))})
            lowest = Destination(contact=here @ pose((0, 0, _FEELING_RANGE)), speed=_FEELING_SPEED)
            self._descend_until_sealed(side, lowest, here)
            tip = self._postures.arms[side].tip(self._mover.angles(side))
            has_sealed = self._robot.holding(side)
            self.let_go(side)
            if has_sealed:
                break
        return float(tip[2, 3] - surface[2, 3])

    def let_go(self, side: Side) -> None:
        self._robot.release(side)
        if not self._wait(lambda: not self._robot.holding(side), _RELEASE_SECONDS):
            raise ArmError(f"my {side} gripper will not let go")

    def _descend_until_sealed(self, side: Side, destination: Destination, surface: Array) -> None:
        sucking = False

        def guard() -> None:
            nonlocal sucking
            self._verify_wanted()
            if sucking and self._robot.holding(side):
                raise _SealedError
            # Not before, or the cup would take again the piece that it has just put down.
            tip = self._postures.arms[side].tip(self._robot.joints(side))
            if not sucking and np.linalg.norm((tip - surface)[:3, 3]) < TOUCH_DISTANCE:
                self._robot.grip(side)
                sucking = True

        holders_stay = {arm: Destination() for arm in SIDES if self._robot.holding(arm)}
        with suppress(_SealedError):
            self._mover.go({**holders_stay, side: destination}, guard, self._close)

    def _verify_wanted(self) -> None:
        if self.cancelled():
            raise ArmError("I was told to stop")
        self._keep_hands_close()

    def _keep_hands_close(self) -> None:
        if self._close:
            for side in SIDES:
                self._robot.suppress_avoidance(side)

    def _wait(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = self._clock.now() + seconds
        while not condition() and self._clock.now() < deadline:
            self._keep_hands_close()
            self._clock.sleep_until(self._clock.now() + _POLL_SECONDS)
        return condition()
