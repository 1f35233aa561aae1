"""The part of calibration in which Baxter moves by itself, under the same guards as in a game."""

from __future__ import annotations

from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Callable, Iterator, NamedTuple, Protocol

import numpy as np
from msgspec.structs import replace

from baxter_poker.errors import PokerError
from baxter_poker.geometry.intrinsics import Frame
from baxter_poker.geometry.poses import Array, shifted
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.robot import ArmError, Clock, Robot
from baxter_poker.interrupts import plain_interrupts
from baxter_poker.perception.landmarks import Landmarks
from baxter_poker.robot.calibration.camera import CameraFit, View, fit_camera, viewpoints
from baxter_poker.robot.calibration.encoders import mean_angles
from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.calibration.marks import Mark, card_marks
from baxter_poker.robot.calibration.vacuum import LEAST_GAP, NEVER_MET, Vacuum, short_blow_off
from baxter_poker.robot.control.motion import Mover
from baxter_poker.robot.grips import Grips, SlippedError
from baxter_poker.robot.planning.planner import Destination, to_postures
from baxter_poker.robot.planning.postures import cup_down, verified_postures
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.table.checks import implausible
from baxter_poker.table.layout import SIDES, MeasuredArm, MeasuredRobot, Side, Table

_SETTLING_SECONDS = 0.3
_VACUUM_READINGS, _BETWEEN_READINGS = 15, 0.05
_RELEASE_HEIGHT = 0.002


class Rig(NamedTuple):
    """A robot whose hand watch is running."""

    robot: Robot
    clock: Clock
    supervisor: Supervisor
    status: Callable[[], ArmStatus]
    """The supervisor's last word."""
    frame: Callable[[Side], Frame]
    """A new one from that hand's camera, if it delivers."""


class Session(Protocol):
    """What calibration needs of the place where it runs: a lab, or the simulator."""

    @property
    def guide(self) -> Guide: ...

    def rig(self, table: Table) -> Rig:
        """Start the hand watch over `table`, once the operator has laid the cards and left."""


@dataclass
class Measurements:
    robot: MeasuredRobot
    """Whatever could not be measured is as it was in the table file."""
    cameras: dict[Side, CameraFit] = field(default_factory=dict)
    vacuums: dict[Side, Vacuum] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def measure_robot(
    start: Callable[[Table], Rig], table: Table, on_step: Callable[[str], None]
) -> Measurements:
    """A card has to lie on each of `card_marks`. A stop ends it, with what was found so far."""
    found = Measurements(table.robot)
    # An old calibration may be another robot's, so the arms go by none while they are measured.
    table = replace(table, robot=MeasuredRobot())
    try:
        with plain_interrupts():
            _Measuring(start(table), table, found, on_step).run()
    except PokerError as error:
        found.problems.append(f"measuring ended early: {error}")
    except KeyboardInterrupt:
        found.problems.append("measuring was interrupted")
    return found


class _Measuring:
    def __init__(
        self, rig: Rig, table: Table, found: Measurements, on_step: Callable[[str], None]
    ) -> None:
        self._rig = rig
        self._table = table
        self._on_step = on_step
        self._postures = verified_postures(rig.robot.description(), table)
        self._mover = Mover(rig.robot, rig.clock, self._postures, rig.supervisor)
        self._grips = Grips(rig.robot, rig.clock, self._postures, self._mover)
        self._grips.cancelled = self._is_stopped
        self._landmarks = Landmarks(table)
        self._found = found

    def run(self) -> None:
        try:
            self._rest()
            for side in SIDES:
                self._measure_arm(side)
        except ArmError:
            if not self._is_stopped():
                raise
            causes = ", ".join(self._rig.status().causes)
            raise ArmError(f"the arms were stopped ({causes}); clear that, and try again") from None

    def _measure_arm(self, side: Side) -> None:
        for mark in (mark for mark in card_marks(self._table) if mark.side == side):
            with self._measuring(f"{side} cup"):
                self._measure_cup(mark)
        with self._measuring(f"{side} camera"):
            self._measure_camera(side)
        with self._measuring(f"{side} arm's joints"):
            self._rest()
            lags, inertias = self._mover.response(side)
            self._keep(side, lags=_rounded(lags), inertias=_rounded(inertias))

    def _measure_cup(self, mark: Mark) -> None:
        side, robot, table = mark.side, self._rig.robot, self._table
        card = cup_down(*mark.at, table.surface.z + table.cards.thickness)
        above = self._postures.above(side, card, f"mark {mark.number}")
        blow_off = short_blow_off(self._found.robot.arm(side).blow_off)
        self._grips.go({side: Destination(above)})
        try:
            robot.set_suction(side, NEVER_MET, blow_off)
            robot.grip(side)
            in_air = max(self._vacuum_readings(side))
            robot.release(side)
            robot.set_suction(side, in_air + LEAST_GAP, blow_off)
            self._grips.take(side, above, "a card", card)
            self._grips.go({side: Destination(above)}, side)
            on_a_card = min(self._vacuum_readings(side))
            self._grips.go({side: Destination(above, shifted(card, (0, 0, _RELEASE_HEIGHT)))}, side)
            self._grips.let_go(side)
        except (ArmError, SlippedError) as error:
            if self._is_stopped():
                raise ArmError from None
            why = "the card slipped" if isinstance(error, SlippedError) else error
            raise PokerError(
                f"{why}; lay a card on mark {mark.number}, and check the cup's air supply"
            ) from None
        finally:
            robot.release(side)
        vacuum = self._found.vacuums[side] = Vacuum(round(in_air, 1), round(on_a_card, 1))
        self._keep(side, vacuum_threshold=vacuum.threshold(), blow_off=blow_off)

    def _measure_camera(self, side: Side) -> None:
        robot, clock, arm, views = self._rig.robot, self._rig.clock, self._postures.arms[side], []
        for viewpoint in viewpoints(self._postures, side):
            self._grips.go({side: Destination(viewpoint)})
            clock.sleep_until(clock.now() + _SETTLING_SECONDS)
            angles = mean_angles(robot, clock, side)
            if (frame := self._rig.frame(side)) is None:
                raise PokerError("it delivers no frames; run `baxter-poker doctor`")
            seen = self._landmarks.register(*frame, arm.camera(angles), rounds=2)
            views.append(View(angles, frame[1], seen))
        fit = self._found.cameras[side] = fit_camera(arm, views)
        self._keep(side, camera=fit.correction)

    @contextmanager
    def _measuring(self, part: str) -> Iterator[None]:
        """A part that cannot be measured does not hold up the others, unless an arm has failed."""
        self._on_step(f"Measuring my {part}. Please stand clear.")
        try:
            yield
        except ArmError:
            raise
        except PokerError as error:
            self._found.problems.append(f"the {part} was not measured: {error}")

    def _keep(self, side: Side, **values: object) -> None:
        arm: MeasuredArm = replace(self._found.robot.arm(side), **values)
        for key, problem in implausible(arm):
            raise PokerError(f"its {key} {problem}")
        self._found.robot = replace(self._found.robot, **{side: arm})

    def _vacuum_readings(self, side: Side) -> list[float]:
        clock, readings = self._rig.clock, []
        clock.sleep_until(clock.now() + _SETTLING_SECONDS)
        for _ in range(_VACUUM_READINGS):
            clock.sleep_until(clock.now() + _BETWEEN_READINGS)
            readings.append(self._rig.robot.vacuum(side))
        return readings

    def _rest(self) -> None:
        self._grips.go(to_postures(self._postures.rest))

    def _is_stopped(self) -> bool:
        return self._rig.status().motion is Motion.STOPPED


def _rounded(figures: Array) -> tuple[float, ...]:
    return tuple(np.round(figures, 3).tolist())
