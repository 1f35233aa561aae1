"""How many picks succeed at the first try on a misplaced table, before and after calibration."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from baxter_poker.errors import PokerError
from baxter_poker.geometry.poses import pose
from baxter_poker.holdem.cards import DECK
from baxter_poker.interfaces.goals import ZERO, ArmStatus, Goal, Motion, Skill
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.robot import ArmError
from baxter_poker.perception.piece_locator import Locator
from baxter_poker.play.rehearsal import Rehearsal, misplaced_simulation, misplacement
from baxter_poker.robot.calibration.measuring import measure_robot
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.robot.skills import Skills
from baxter_poker.sim.robot.camera import HAND_INTRINSICS
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.sim.world.scene import out_of_sight
from baxter_poker.table.layout import SIDES, Side, Table
from baxter_poker.table.placing import placed
from baxter_poker.table.spots import Area, Spot

_CARD_OFF, _CARD_ASKEW = 0.005, math.radians(8)
_STACK_OFF, _CHIP_OFF = 0.003, 0.0007
_LETTING_GO_SECONDS = 0.2
_STEPPING_BACK_SECONDS = 3.0


class Pick(NamedTuple):
    first_try: bool
    """The right piece was gripped on the first descent, and lifted."""
    seen: bool
    arm_error: float
    """Metres from where the robot believed its tip to be, over the piece, to where it was."""


class Trial(NamedTuple):
    before: list[Pick]
    after: list[Pick]
    refused: bool
    """If so, the picks after it had only the uncalibrated file to go by."""


def trial(layout: Table, seed: int, before: int, after: int, tip_error: float) -> Trial:
    """One robot, with errors of its own, at a table 3 cm and 3 degrees from its file."""
    rng = np.random.default_rng(seed)
    truth = misplacement(rng)
    real, believed = placed(layout, truth), placed(layout, layout.calibration)
    with misplaced_simulation(layout, truth, seed, "drawn", tip_error) as simulation:
        bench = _Bench(simulation, real, believed, rng)
        uncalibrated = [bench.pick() for _ in range(before)]
        rehearsal = Rehearsal(simulation, layout, truth, rng)
        fit = rehearsal.guide.calibrate()
        rehearsal.sleep_until(rehearsal.now() + _STEPPING_BACK_SECONDS)
        if not fit.refusal:
            believed = placed(layout, fit.placement)
            measured = measure_robot(rehearsal.rig, believed, lambda text: None)
            believed = replace(believed, robot=measured.robot)
        bench = _Bench(simulation, real, believed, rng)
        return Trial(uncalibrated, [bench.pick() for _ in range(after)], bool(fit.refusal))


class _Bench:
    """The game's own skills and perception, and their `Clock`. No hand is watched for."""

    def __init__(
        self, simulation: Simulation, real: Table, believed: Table, rng: np.random.Generator
    ) -> None:
        self._simulation = simulation
        self._baxter = simulation.baxter
        self._real = real
        self._rng = rng
        self._watcher = ""
        self._tries, self._trying = 0, False
        self._locator, self._robot = Locator(believed), believed.robot
        self._supervisor = Supervisor(self._baxter, self, self._hear)
        self._skills = Skills(self._baxter, self, believed, self._supervisor)

    def pick(self) -> Pick:
        piles = self._lay_out()
        spot = list(piles)[self._rng.integers(len(piles))]
        hover = Goal(Skill.HOVER, spot, len(piles[spot]) - 1)
        aim = self._skills.perform(hover)
        side = next(side for side in SIDES if side == aim.camera)
        image, error = self._simulation.cameras[side].capture(), self._arm_error(side)
        intrinsics = HAND_INTRINSICS.corrected(self._robot.arm(side).camera)
        miss = self._locator.miss(image, intrinsics, aim.places[0], spot.area == Area.STACK)
        self._tries = 0
        with suppress(ArmError):
            self._skills.perform(
                Goal(Skill.PICK, spot, hover.level, miss=miss or ZERO), self._retrying
            )
        self._skills.perform(hover)
        gripper = self._baxter.grippers[side]
        lifted = gripper.carries and gripper.piece == piles[spot][-1]
        self._baxter.release(side)
        self._clear()
        self.sleep_until(self.now() + _LETTING_GO_SECONDS)
        return Pick(lifted and not self._retrying(), miss is not None, error)

    def now(self) -> float:
        return self._simulation.now()

    def sleep_until(self, moment: float) -> None:
        while self.now() < moment - TICK / 2:
            trying = any(self._baxter.grippers[side].active for side in SIDES)
            self._tries += trying and not self._trying
            self._trying = trying
            self._simulation.step()
            self._supervisor.saw(Watch(self._watcher))

    def _retrying(self) -> bool:
        return self._tries > 1

    def _hear(self, status: ArmStatus) -> None:
        self._watcher = status.watcher
        if status.motion is Motion.STOPPED:  # and nobody is here to resume
            raise PokerError(f"the arms stopped: {', '.join(status.causes)}")

    def _arm_error(self, side: Side) -> float:
        arm, baxter = self._baxter.arms[side], self._baxter
        gap = arm.tip(baxter.true_joints(side)) - arm.tip(baxter.joints(side))
        return float(np.linalg.norm(gap[:3, 3]))

    def _clear(self) -> None:
        for piece in range(len(self._simulation.scene.pieces)):
            self._simulation.world.place(piece, out_of_sight(piece))

    def _lay_out(self) -> dict[Spot, list[int]]:
        """Two cards and stacks of any height, none quite on its spot. Gives each spot's pieces."""
        self._clear()
        table, world, rng = self._real, self._simulation.world, self._rng
        piles: dict[Spot, list[int]] = {}
        for index, card in enumerate(rng.choice(len(DECK), 2, replace=False).tolist()):
            x, y = table.spots.baxter_cards[index] + rng.uniform(-_CARD_OFF, _CARD_OFF, 2)
            face_down = (math.pi, 0, rng.uniform(-_CARD_ASKEW, _CARD_ASKEW))
            world.place(card, pose((x, y, table.surface.z + table.cards.thickness / 2), face_down))
            piles[Area.BAXTER_CARDS.at(index)] = [card]
        pieces = self._simulation.scene.pieces
        for stack in table.chips.stacks:
            chips = [number for number, piece in enumerate(pieces) if piece.look == stack.colour]
            height = 1 + rng.integers(table.chips.tallest_stack)
            piles[Area.STACK.at(stack.colour)] = chips[:height]
            foot = stack.at + rng.uniform(-_STACK_OFF, _STACK_OFF, 2)
            for level, chip in enumerate(piles[Area.STACK.at(stack.colour)]):
                x, y = foot + rng.uniform(-_CHIP_OFF, _CHIP_OFF, 2)
                z = table.surface.z + (level + 0.5) * table.chips.thickness
                world.place(chip, pose((x, y, z), (0, 0, rng.uniform(0, math.tau))))
        return piles
