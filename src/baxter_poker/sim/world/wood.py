"""A table top of glued boards, with the spots outlined on it."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array, Image
from baxter_poker.sim.world.room import Top
from baxter_poker.table.layout import Table

_SIDE = 768  # pixels
_COVERED = 0.98  # of its picture, by a slab
_MARGIN = 0.005  # metres from a piece to its outline
_LATE_WOOD = np.array([0.8, 1.0, 1.2])  # darker, and redder


def wood_picture(top: Top, table: Table) -> Image:
    """RGB, for a `slab`. The grain runs along the table or across it."""
    rng = np.random.default_rng(top.grain)

    def noise(across: int, along: int) -> Array:
        coarse = rng.standard_normal((across, along))
        return np.asarray(cv2.resize(coarse, (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC))

    across, boards = np.linspace(0, 1, _SIDE, endpoint=False)[:, None], rng.integers(1, 9)
    board = (across * boards).astype(int)
    years = rng.uniform(25, 60) * across + rng.random(boards)[board] + 0.8 * noise(9, 4)
    figure = (years % 1) ** 2 * rng.uniform(0.06, 0.22) + 0.03 * noise(_SIDE // 2, 12)
    figure += 0.03 * noise(12, 5) + rng.uniform(-0.06, 0.06, boards)[board]
    figure = figure.T if rng.random() < 0.4 else figure
    face = 255 * np.array(top.colour) * (1 - (figure - figure.mean())[..., None] * _LATE_WOOD)
    picture = np.ascontiguousarray(face.clip(0, 255), np.uint8)
    ink = [255 * channel * (0.5 if max(top.colour) > 0.5 else 1.7) for channel in top.colour]
    cv2.polylines(picture, _outlines(table), True, ink, 1, cv2.LINE_AA, shift=4)
    return np.hstack([picture] * 2)


def _outlines(table: Table) -> list[cv2.typing.MatLike]:
    """In sixteenths of a pixel."""
    turns, ends = np.linspace(0, 2 * np.pi, 24), np.array([table.surface.x, table.surface.y])
    ring = (table.chips.diameter / 2 + _MARGIN) * np.column_stack([np.cos(turns), np.sin(turns)])
    half = np.array([table.cards.length, table.cards.width]) / 2 + _MARGIN
    box = half * [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    outlines = []
    for spot in table.marked_spots().values():
        offsets = (ring if spot.holds_chips else box) + np.array([spot.x, spot.y]) - ends.mean(1)
        pixels = (0.5 - _COVERED * offsets / np.ptp(ends, axis=1)) * _SIDE - 0.5
        outlines.append((16 * pixels[:, ::-1]).round().astype(np.int32))
    return list(outlines)
