"""What calibration needs of the place where it runs: a lab, or the simulator."""

from __future__ import annotations

from typing import Protocol

from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.calibration.measuring import Rig
from baxter_poker.table.layout import Table


class Session(Protocol):
    @property
    def guide(self) -> Guide: ...

    def rig(self, table: Table) -> Rig:
        """Start the hand watch over `table`, once the operator has laid the cards and left."""
