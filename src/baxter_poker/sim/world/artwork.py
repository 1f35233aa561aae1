"""The simulator's own deck and chips. A picture is the face, with the back to its right."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw

from baxter_poker.fonts import font
from baxter_poker.geometry.poses import Image
from baxter_poker.holdem.cards import RANKS, Card

_WIDTH, _HEIGHT = 252, 352  # 4 pixels to the millimetre
_CHIP = 96
_PAPER, _INK, _RED, _GOLD, _BLUE = "#f7f4ec", "#16161a", "#c8161d", "#d9a520", "#1d3f8f"
_SUIT_SIGNS = "♣♦♥♠"
_CHIP_COLOURS = {
    "white": "#ecebe4",
    "red": "#c01a22",
    "green": "#1a8a45",
    "blue": "#1f48b0",
    "black": "#1b1b1e",
}

# The pips of the upper half as (column, row), each from -1 to 1. The lower half is the same turned.
_CENTRE = [(0, 0.0)]
_CORNERS = [(-1, -1.0), (1, -1.0)]
_MIDDLE_ROW = [(-1, 0.0), (1, 0.0)]
_INNER_ROW = [(-1, -1 / 3), (1, -1 / 3)]
_MIRRORED_PIPS = {
    "2": [(0, -1.0)],
    "3": [(0, -1.0)],
    **dict.fromkeys("4567", _CORNERS),
    "8": [*_CORNERS, (0, -0.5)],
    "9": _CORNERS + _INNER_ROW,
    "T": [*_CORNERS, *_INNER_ROW, (0, -2 / 3)],
}
_SINGLE_PIPS = {
    **dict.fromkeys("359", _CENTRE),
    **dict.fromkeys("68", _MIDDLE_ROW),
    "7": [*_MIDDLE_ROW, (0, -0.5)],
}


def card_picture(card: Card) -> Image:
    """RGB."""
    rank, sign = RANKS[card.rank], _SUIT_SIGNS[card.suit]
    colour = _RED if sign in "♦♥" else _INK
    half = Picture.new("RGBA", (_WIDTH, _HEIGHT))
    _draw_index(half, rank, sign, colour)
    _draw_pips(half, _MIRRORED_PIPS.get(rank, []), sign, colour)
    if rank in "JQK":
        _draw_court(ImageDraw.Draw(half), rank, sign, colour)
    face = Picture.new("RGBA", half.size, _PAPER)
    face.alpha_composite(half)
    face.alpha_composite(half.rotate(180))
    _draw_pips(face, _SINGLE_PIPS.get(rank, []), sign, colour)
    if rank == "A":
        ImageDraw.Draw(face).text((126, 170), sign, colour, font("DejaVuSans", 130), "mm")
    return np.hstack([np.asarray(face.convert("RGB")), _card_back()])


def chip_picture(colour: str) -> Image:
    """RGB."""
    body = _CHIP_COLOURS[colour]
    trim = _BLUE if colour == "white" else _PAPER
    face = Picture.new("RGB", (_CHIP, _CHIP), body)
    pen = ImageDraw.Draw(face)
    for start in range(0, 360, 60):
        pen.pieslice((-4, -4, _CHIP + 4, _CHIP + 4), start, start + 20, trim)
    pen.ellipse((12, 12, _CHIP - 12, _CHIP - 12), body)
    pen.ellipse((22, 22, _CHIP - 22, _CHIP - 22), outline=trim, width=2)
    return np.hstack([np.asarray(face)] * 2)


def _draw_index(picture: Picture.Image, rank: str, sign: str, colour: str) -> None:
    text = "10" if rank == "T" else rank
    bold = font("DejaVuSans-Bold", 56)
    left, top, right, bottom = map(int, bold.getbbox(text))
    letters = Picture.new("RGBA", (right - left, bottom - top))
    ImageDraw.Draw(letters).text((-left, -top), text, colour, bold)
    narrowed = letters.resize((min(round(letters.width * 0.75), 40), letters.height))
    picture.alpha_composite(narrowed, (29 - narrowed.width // 2, 16))
    ImageDraw.Draw(picture).text((29, 81), sign, colour, font("DejaVuSans", 43), "mm")


def _draw_pips(
    picture: Picture.Image, pips: list[tuple[int, float]], sign: str, colour: str
) -> None:
    for column, row in pips:
        centre = (126 + 46 * column, 173 + 108 * row)
        ImageDraw.Draw(picture).text(centre, sign, colour, font("DejaVuSans", 60), "mm")


def _draw_court(pen: ImageDraw.ImageDraw, rank: str, sign: str, colour: str) -> None:
    robe = {"J": _GOLD, "Q": _RED, "K": _BLUE}[rank]
    pen.polygon([(60, 176), (72, 138), (112, 118), (156, 118), (184, 138), (192, 176)], robe, _INK)
    pen.polygon([(114, 118), (134, 176), (154, 118)], _PAPER, _INK)
    pen.ellipse((108, 68, 160, 126), "#f0d2b0", _INK)
    for x in (122, 142):
        pen.ellipse((x, 90, x + 5, 95), _INK)
    pen.arc((124, 100, 144, 114), 20, 160, _INK, 2)
    points = {"J": 2, "Q": 4, "K": 3}[rank]
    zigzag = [(106 + 28 * i / (points - 1), 64 if i % 2 else 46) for i in range(2 * points - 1)]
    pen.polygon([(110, 80), *zigzag, (158, 80)], _GOLD, _INK)
    pen.text((80, 62), sign, colour, font("DejaVuSans", 46), "mm")
    pen.line([(56, 176), (56, 36), (196, 36), (196, 176)], _BLUE, 2)


@lru_cache(maxsize=None)
def _card_back() -> Image:
    pattern = Picture.new("RGB", (_WIDTH - 32, _HEIGHT - 32), _BLUE)
    pen = ImageDraw.Draw(pattern)
    for x in range(-_HEIGHT, _WIDTH, 16):
        pen.line([(x, 0), (x + _HEIGHT, _HEIGHT)], "#8fa8dc", 2)
        pen.line([(x + _HEIGHT, 0), (x, _HEIGHT)], "#8fa8dc", 2)
    pen.ellipse((65, 115, 155, 205), _BLUE, _PAPER, 4)
    back = Picture.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    back.paste(pattern, (16, 16))
    return np.asarray(back)
