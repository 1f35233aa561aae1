"""The simulator's own deck and chips. A picture is the face, with the back to its right."""

from __future__ import annotations

from functools import lru_cache
from itertools import product

import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw

from baxter_poker.fonts import font
from baxter_poker.geometry.poses import Image
from baxter_poker.holdem.cards import RANKS, Card
from baxter_poker.sim.world.designs import Backs, ChipDesign, chip_colours
from baxter_poker.sim.world.shapes import Colour

_WIDTH, _HEIGHT = 252, 352  # 4 pixels to the millimetre
_CHIP = 96
_PAPER, _INK, _RED, _GOLD, _BLUE = "#f7f4ec", "#16161a", "#c8161d", "#d9a520", "#1d3f8f"
_SUIT_SIGNS = "♣♦♥♠"
_USUAL_BACKS, _USUAL_CHIPS = Backs(), ChipDesign()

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


def card_picture(card: Card, backs: Backs = _USUAL_BACKS) -> Image:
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
    return np.hstack([np.asarray(face.convert("RGB")), _card_back(backs)])


def chip_picture(colour: str | Colour, design: ChipDesign = _USUAL_CHIPS, value: int = 0) -> Image:
    """RGB."""
    clay = chip_colours([colour], design)[colour] if isinstance(colour, str) else colour
    body = tuple(round(255 * channel) for channel in clay)
    trim = _BLUE if min(clay) > 0.7 else _PAPER
    face = Picture.new("RGB", (_CHIP, _CHIP), body)
    pen = ImageDraw.Draw(face)

    def inset(pixels: float) -> tuple[float, float, float, float]:
        return pixels, pixels, _CHIP - pixels, _CHIP - pixels

    for spot in range(design.spots):
        start, pitch = 360 * spot / design.spots, 360 / design.spots
        pen.pieslice(inset(-4), start, start + pitch * design.spot_share, trim)
    pen.ellipse(inset(12), body)
    if design.ring == "solid":
        pen.ellipse(inset(22), outline=trim, width=2)
    elif design.ring == "dashed":
        for start in range(0, 360, 30):
            pen.arc(inset(17), start, start + 15, trim, 3)
    if design.inlay:
        pen.ellipse(inset(_CHIP * (1 - design.inlay) / 2), _PAPER)
        pen.text((_CHIP / 2, _CHIP / 2), str(value), _INK, font("DejaVuSans-Bold", 16), "mm")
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


@lru_cache(maxsize=1)
def _card_back(backs: Backs) -> Image:
    width, height, pitch = _WIDTH - 2 * backs.border, _HEIGHT - 2 * backs.border, backs.pitch
    pattern = Picture.new("RGB", (width, height), backs.ink)
    pen = ImageDraw.Draw(pattern)

    def circle(radius: int) -> tuple[int, int, int, int]:
        return width // 2 - radius, height // 2 - radius, width // 2 + radius, height // 2 + radius

    if backs.pattern == "lattice":
        for x in range(-_HEIGHT, _WIDTH, pitch):
            pen.line([(x, 0), (x + _HEIGHT, _HEIGHT)], backs.figure, 2)
            pen.line([(x + _HEIGHT, 0), (x, _HEIGHT)], backs.figure, 2)
    elif backs.pattern == "rings":
        for radius in range(pitch, height, pitch):
            pen.ellipse(circle(radius), outline=backs.figure, width=3)
    else:
        stamp = pen.ellipse if backs.pattern == "dots" else pen.rectangle
        for x, y in product(range(0, width, pitch), range(0, height, pitch)):
            stamp((x, y, x + pitch // 2, y + pitch // 2), backs.figure)
    if backs.medallion:
        pen.ellipse(circle(backs.medallion), backs.ink, _PAPER, 4)
    back = Picture.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    back.paste(pattern, (backs.border, backs.border))
    return np.asarray(back)
