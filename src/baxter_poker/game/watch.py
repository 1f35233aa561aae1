"""Noticing a hand over the table."""

from __future__ import annotations

from baxter_poker.robot.geometry import Image
from baxter_poker.robot.goals import Watch
from baxter_poker.robot.lens import Lens
from baxter_poker.robot.postures import Pair
from baxter_poker.table.layout import Side, Table

WATCH_PERIOD = 0.2


class HandWatch:
    def __init__(self, urdf: str, table: Table) -> None:
        self._table = table

    def judge(self, side: Side, image: Image, lens: Lens, joints: Pair) -> Watch:
        """`joints` are both arms' measured angles as the frame arrives."""
        return Watch(side, blind=bool(image.mean() < 20))
