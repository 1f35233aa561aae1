"""Where a piece really lies, seen from just above it."""

from __future__ import annotations

from baxter_poker.robot.geometry import Image
from baxter_poker.robot.goals import Place
from baxter_poker.robot.lens import Lens
from baxter_poker.table.layout import Table


class Locator:
    def __init__(self, table: Table) -> None:
        self._table = table

    def miss(self, image: Image, lens: Lens, expected: Place, chip: bool) -> Place:
        """From `expected` to the middle of the piece, in the camera's frame; zero if unsure."""
        return Place(0, 0, 0)
