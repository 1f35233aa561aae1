"""The LCD during calibration: the mat with the next mark lit, and what to do."""

from __future__ import annotations

import textwrap

import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw

from baxter_poker.display.expressions import BACKGROUND
from baxter_poker.display.face import HEIGHT, WIDTH
from baxter_poker.fonts import font
from baxter_poker.geometry.poses import Image
from baxter_poker.robot.calibration.marks import Mark
from baxter_poker.robot.calibration.mat import Mat, extent
from baxter_poker.table.layout import Table

_MAT_HEIGHT = 420
_MARGIN = 12
_LETTERS_TO_A_LINE = 50


def draw_step(layout: Table, text: str, mark: Mark | None) -> Image:
    """BGR."""
    _, _, width, depth = extent(layout)
    mat = Mat(layout, min((WIDTH - 2 * _MARGIN) / width, _MAT_HEIGHT / depth), mark).picture
    screen = Picture.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    screen.paste(mat, ((WIDTH - mat.width) // 2, _MARGIN))
    lines = textwrap.fill(text, _LETTERS_TO_A_LINE, max_lines=4, placeholder="…")
    middle = (WIDTH / 2, (_MARGIN + _MAT_HEIGHT + HEIGHT) / 2)
    typeface = font("DejaVuSans-Bold", 32)
    ImageDraw.Draw(screen).multiline_text(middle, lines, "white", typeface, "mm", 6, "center")
    return np.ascontiguousarray(np.asarray(screen)[..., ::-1])
