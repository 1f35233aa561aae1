"""Baxter's eyes, brows and mouth, for each of its moods and manners."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple, Sequence

import numpy as np
from PIL import Image, ImageDraw

SIZE = (600, 270)
BACKGROUND = "#101820"

_WHITE, _IRIS, _PUPIL, _CHEEK = "#f4f6f8", "#2f9fe0", "#0a1016", "#d9535f"
_EYE_SPACING, _EYE_Y, _EYE_RADIUS, _MOUTH_Y = 140, 122, 70, 226
_OVERSAMPLING = 3  # Pillow's shapes have no anti-aliasing of their own


class Brow(NamedTuple):
    """In pixels."""

    lift: int = 0
    worry: int = 0
    """How far the inner end lies above the outer one."""


class Expression(NamedTuple):
    """In pixels, right and down as the person sees them."""

    gaze: tuple[int, int] = (0, 0)
    brows: tuple[Brow, Brow] = (Brow(), Brow())
    lids: int = 0
    """How far the eyelids droop."""
    smile: int = 0
    mouth_width: int = 110
    mouth_tilt: int = 0
    beaming: bool = False
    sweats: bool = False


EXPRESSIONS = {
    "neutral": Expression(smile=12),
    "looking": Expression((0, 26), (Brow(-16, -3), Brow(-16, -3)), 38, smile=5, mouth_width=56),
    "thinking": Expression((21, -19), (Brow(-8, -4), Brow(8, -4)), mouth_width=70, mouth_tilt=-7),
    "waiting": Expression(brows=(Brow(9, 3), Brow(9, 3)), smile=24, mouth_width=140),
    "happy": Expression(brows=(Brow(), Brow()), smile=44, mouth_width=170, beaming=True),
    "sad": Expression((0, 16), (Brow(-12, 15), Brow(-12, 15)), 28, smile=-20),
    "puzzled": Expression((-8, 0), (Brow(6, 10), Brow(-10, -9)), smile=-8, mouth_tilt=9),
    "blank": Expression(lids=14),
    "friendly": Expression(brows=(Brow(8, 5), Brow(8, 5)), smile=38, mouth_width=180),
    "confident": Expression(
        brows=(Brow(-14, -8), Brow(4, -6)), lids=34, smile=24, mouth_width=150, mouth_tilt=-10
    ),
    "nervous": Expression(brows=(Brow(4, 16), Brow(4, 16)), smile=-9, mouth_width=76, sweats=True),
}
GAZES = {"person": (0, 0), "cards": (0, 26), "away": (-27, 6)}
"""Where a manner may send the eyes, whatever the expression."""


@lru_cache(maxsize=len(EXPRESSIONS))
def draw_expression(expression: Expression) -> Image.Image:
    """The face alone. The picture is shared between callers, so paste it and do not draw on it."""
    pen = _Pen()
    for side, brow in zip((-1, 1), expression.brows):
        x = side * _EYE_SPACING
        if expression.beaming:
            pen.curve(x, _EYE_Y, 120, bow=-44, width=20)
            pen.disc(x + side * 62, _EYE_Y + 66, 24, _CHEEK)
        else:
            _draw_eye(pen, x, expression)
        pen.curve(x, 34 - brow.lift, 104, bow=-9, tilt=side * brow.worry, width=13)
    pen.curve(0, _MOUTH_Y, expression.mouth_width, expression.smile, expression.mouth_tilt)
    if expression.sweats:
        for radius in range(1, 19):
            pen.disc(256, 40 + 2.4 * radius, radius, _IRIS)
    return pen.image.reduce(_OVERSAMPLING)


def _draw_eye(pen: _Pen, x: int, expression: Expression) -> None:
    pupil_x, pupil_y = x + expression.gaze[0], _EYE_Y + expression.gaze[1]
    pen.disc(x, _EYE_Y, _EYE_RADIUS, _WHITE)
    pen.disc(pupil_x, pupil_y, 39, _IRIS)
    pen.disc(pupil_x, pupil_y, 24, _PUPIL)
    pen.disc(pupil_x + 13, pupil_y - 14, 9, _WHITE)
    top = _EYE_Y - _EYE_RADIUS - 1
    pen.erase((x - _EYE_RADIUS, top), (x + _EYE_RADIUS, top + expression.lids))


class _Pen:
    """Draws oversampled, with x measured from the middle of the face."""

    def __init__(self) -> None:
        size = (SIZE[0] * _OVERSAMPLING, SIZE[1] * _OVERSAMPLING)
        self.image = Image.new("RGB", size, BACKGROUND)
        self._draw = ImageDraw.Draw(self.image)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._draw.ellipse(_scaled((x - radius, y - radius), (x + radius, y + radius)), colour)

    def erase(self, top_left: Sequence[float], bottom_right: Sequence[float]) -> None:
        self._draw.rectangle(_scaled(top_left, bottom_right), BACKGROUND)

    def curve(self, x: int, y: int, span: int, bow: int, tilt: int = 0, width: int = 15) -> None:
        """A parabola with round ends, whose middle hangs `bow` below them."""
        for t in np.linspace(-1, 1, 2 * span):
            self.disc(x + t * span / 2, y + bow * (0.5 - t * t) + tilt * t, width / 2, _WHITE)


def _scaled(*points: Sequence[float]) -> list[tuple[float, float]]:
    return [((x + SIZE[0] / 2) * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]
