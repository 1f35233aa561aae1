"""The places where the hand watch looks."""

from __future__ import annotations

import numpy as np

from baxter_poker.table.layout import UNWATCHED_END, Point3, Side, Table
from baxter_poker.vision.crossing import CELL, ROWS

_COARSE_CELL = 0.01
_APRON_DEPTH = 0.26
_CURTAIN_BEFORE_LINE, _CURTAIN_BEYOND_LINE, _CURTAIN_HEIGHT = 0.26, 0.12, 0.24
CURTAIN_LINE = round(_CURTAIN_BEFORE_LINE / _COARSE_CELL)
"""The column of a curtain that stands on the line."""


class Patch:
    """Part of a plane, as a picture with square pixels."""

    def __init__(self, corner: Point3, across: Point3, down: Point3, size: tuple[int, int]) -> None:
        self.size = size
        self.to_base = np.vstack([np.transpose([across, down, corner]), [0, 0, 1]])
        """From (column, row, 1) to (x, y, z, 1)."""
        columns, rows = np.meshgrid(*map(np.arange, size))
        self.cells = np.stack([columns, rows, np.ones_like(rows)], -1).astype(np.float32)


def strip_of(table: Table) -> Patch:
    """The table on both sides of the line."""
    return _along_the_line(table, -CELL * (ROWS - 1) / 2, CELL, ROWS)


def apron_of(table: Table) -> Patch:
    """The front of the person's zone, against which a raised hand or a forearm is seen."""
    return _along_the_line(table, 0, _COARSE_CELL, round(_APRON_DEPTH / _COARSE_CELL))


def curtain_of(table: Table, watcher: Side) -> Patch:
    """Upright, at the strip's far end. A raised hand over there is seen against the room."""
    y, cell = _ends(table)[watcher == "right"], _COARSE_CELL
    corner = (table.line_x(y) - _CURTAIN_BEFORE_LINE, y, table.surface.z)
    width = _CURTAIN_BEFORE_LINE + _CURTAIN_BEYOND_LINE
    size = round(width / cell), round(_CURTAIN_HEIGHT / cell)
    return Patch(corner, (cell, 0, 0), (0, 0, cell), size)


def _along_the_line(table: Table, start: float, cell: float, rows: int) -> Patch:
    right, left = _ends(table)
    corner = (table.line_x(right) + start, right, table.surface.z)
    along = (table.line_x(cell) - table.line_x(0), cell, 0)
    return Patch(corner, along, (cell, 0, 0), (round((left - right) / cell), rows))


def _ends(table: Table) -> tuple[float, float]:
    right, left = table.surface.y
    margin = min(UNWATCHED_END, (left - right) / 4)
    return right + margin, left - margin
