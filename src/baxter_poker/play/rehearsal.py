"""Calibration in the simulator, with a simulated operator."""

from __future__ import annotations

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Callable, Iterator

import numpy as np

from baxter_poker.geometry.poses import pose
from baxter_poker.interfaces.robot import SPEED_RATIO
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.calibration.marks import Mark, card_marks
from baxter_poker.robot.calibration.measuring import Rig
from baxter_poker.sim.people.movements import Running
from baxter_poker.sim.people.operator import LeadingOperator
from baxter_poker.sim.settings import SimSettings
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.sim.world.scene import out_of_sight
from baxter_poker.table.layout import SIDES, Placement, Table
from baxter_poker.table.placing import placed
from baxter_poker.wiring.settings import Settings

_OFF_BY_METRES, _OFF_BY_DEGREES = 0.03, 3.0
_CARD_OFF = 0.003
_STEPPING_BACK_SECONDS = 1.0


def misplacement(rng: np.random.Generator) -> Placement:
    """3 cm in any direction over the floor, and 3 degrees either way."""
    shift = _OFF_BY_METRES * np.exp(1j * rng.uniform(0, 2 * np.pi))
    turn = _OFF_BY_DEGREES * rng.choice([-1, 1])
    return Placement((float(shift.real), float(shift.imag), 0.0), float(turn))


@contextmanager
def misplaced_simulation(
    layout: Table, truth: Placement, seed: int, robot: str, tip_error: float | None = None
) -> Iterator[Simulation]:
    """Its robot is the one that `play` meets with that seed."""
    table, settings = placed(layout, truth), SimSettings(speed=0, tip_error=tip_error, robot=robot)
    with TemporaryDirectory() as folder:
        simulation = Simulation(table, Settings(seed=seed), settings, Path(folder))
        for side in SIDES:
            simulation.baxter.set_speed_ratio(side, SPEED_RATIO)
        with closing(simulation):
            yield simulation


class Rehearsal:
    """A `Session` and its guide's `Clock`, in a simulation of `layout` placed by `truth`."""

    def __init__(
        self,
        simulation: Simulation,
        layout: Table,
        truth: Placement,
        rng: np.random.Generator,
        on_text: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._simulation = simulation
        self._real, self._rng = placed(layout, truth), rng
        self._operator = LeadingOperator(simulation.baxter, layout, truth, rng)
        self._work = Running(self._operator.work())
        self._on_text = on_text
        self.guide = Guide(simulation.baxter, self, layout, self._on_step)
        for piece in range(len(simulation.scene.pieces)):  # the mat is cleared first
            simulation.world.place(piece, out_of_sight(piece))

    def rig(self, table: Table) -> Rig:
        simulation, z = self._simulation, self._real.surface.z + table.cards.thickness / 2
        self.sleep_until(self.now() + _STEPPING_BACK_SECONDS)
        for card, mark in enumerate(card_marks(self._real)):
            x, y = mark.at + self._rng.uniform(-_CARD_OFF, _CARD_OFF, 2)
            simulation.world.place(card, pose((x, y, z), (np.pi, 0, 0)))
        wiring = Lockstep(simulation, table)
        return Rig(
            simulation.baxter,
            wiring,
            wiring.arms.supervisor,
            lambda: simulation.faults.status,
            lambda side: next(wiring.frames(side), None),
        )

    def now(self) -> float:
        return self._simulation.now()

    def sleep_until(self, moment: float) -> None:
        while self.now() < moment - TICK / 2:
            self._work.step(TICK)
            self._simulation.step()

    def _on_step(self, text: str, mark: Mark) -> None:
        self._operator.notice(mark)
        self._on_text(text)
