"""Chips of many makes. Some designs are kept out of training, to score the reader on."""

from __future__ import annotations

import cmath
from random import Random
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.training.vision import paint, patterns
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.paint import Colour, Pixels
from baxter_poker.training.vision.pips import pip
from baxter_poker.training.vision.ranks import word
from baxter_poker.training.vision.stage import Mark
from baxter_poker.vision.networks import CHIP_COLOURS, PIECES

CHIP_DIAMETER = 39

_RADIUS = 48
_MIDDLE = complex(_RADIUS, _RADIUS)
_SHADES: dict[str, list[tuple[tuple[float, float], ...]]] = {  # hue, saturation and value
    "white": [((20, 70), (0, 0.17), (0.8, 1)), ((0, 360), (0, 0.05), (0.8, 1))],
    "red": [((-16, 9), (0.65, 1), (0.42, 0.98))],
    "green": [((105, 172), (0.45, 1), (0.25, 0.8))],
    "blue": [((205, 238), (0.55, 1), (0.3, 0.95))] * 4 + [((192, 215), (0.35, 0.8), (0.7, 1))],
    "black": [((0, 360), (0, 0.22), (0.04, 0.22)), ((200, 250), (0.1, 0.42), (0.08, 0.25))],
    "yellow": [((42, 60), (0.5, 1), (0.75, 1))],
    "purple": [((258, 305), (0.35, 0.9), (0.35, 0.8))],
    "orange": [((19, 33), (0.75, 1), (0.85, 1))],
    "pink": [((315, 348), (0.28, 0.65), (0.85, 1))],
    "gray": [((0, 360), (0, 0.08), (0.4, 0.66))],
    "brown": [((14, 32), (0.45, 0.8), (0.28, 0.55))],
}
_HOW_COMMON = (5, 4, 4, 4, 5, 3, 3, 1.2, 1.2, 1.5, 0.8)


class Designs(NamedTuple):
    spots: Sequence[str]
    counts: Sequence[int]
    inlays: Sequence[str]
    worn: float = 0
    """The share of chips that have a sheen and some dirt."""
    widest_inlay: float = 0.7


TRAINING_DESIGNS = Designs(
    (
        *("none", "ribs", "block", "block", "block", "split", "stripes", "round", "alternating"),
        *("triple", "ragged", "ragged", "suits", "lettering", "dice", "dice", "dice", "broad"),
        *("broad", "paired", "paired"),
    ),
    (3, 4, 4, 6, 6, 6, 8, 8, 8, 12, 12, 16),
    (
        *("none", "none", "value", "label", "label", "label", "picture", "sign", "lace"),
        *("emblem", "emblem", "foil", "badge", "badge", "badge", "none", "none", "none"),
        *("tinted",) * 6,
    ),
    worn=0.5,
    widest_inlay=0.8,
)
UNSEEN_DESIGNS = Designs(
    ("wedge", "slanted", "stepped"), (5, 7, 9, 10), ("star", "hexagon", "rays")
)


class Chip(NamedTuple):
    picture: Pixels
    colour: str
    body: Colour

    def described(self, mark: Mark) -> Mark:
        label = PIECES.index(self.colour if self.colour in PIECES else "other")
        return mark._replace(label=label, colour=CHIP_COLOURS.index(self.colour), body=self.body)


def any_colours(rng: Random, count: int) -> list[str]:
    return rng.choices(CHIP_COLOURS, _HOW_COMMON, k=count)


def draw_chip(rng: Random, art: Artwork, colour: str, designs: Designs) -> Chip:
    body = paint.hsv(*(rng.uniform(*bounds) for bounds in rng.choice(_SHADES[colour])))
    white = paint.hsv(45, rng.uniform(0, 0.12), rng.uniform(0.85, 1))
    bold = paint.hsv(rng.choice([0, 220, 225, 140, 45]), rng.uniform(0.6, 1), rng.uniform(0.1, 0.8))
    accent = bold if colour == "white" else white if rng.random() < 0.8 else paint.any_colour(rng)
    picture = paint.filled(2 * _RADIUS + 1, 2 * _RADIUS + 1, body)
    spots, inlay = rng.choice(designs.spots), rng.choice(designs.inlays)
    count = 6 if spots == "dice" else rng.choice(designs.counts)
    _edge_spots(rng, art, picture, spots, count, body, accent)
    radius = _RADIUS * rng.uniform(0.62 if inlay == "tinted" else 0.42, designs.widest_inlay)
    if spots == "dice" and rng.random() < 0.7:
        inlay, radius = "none", _RADIUS * rng.uniform(0.5, 0.58)
    _rings(rng, picture, radius, count, body, accent)
    _inlay(rng, art, picture, inlay, radius, body, accent, white)
    paint.disc(picture, _MIDDLE, _RADIUS - 1, paint.shade(body, rng.uniform(0.6, 1.3)), 1)
    if designs.worn and rng.random() < designs.worn:
        picture = _worn(rng, picture)
    return Chip(picture, colour, body)


def _worn(rng: Random, picture: Pixels) -> Pixels:
    side, specks = len(picture), rng.randint(6, 40)
    dirt = 1 - paint.clouds(rng, side, side, specks, specks) * rng.uniform(0, 0.15)
    sheen = paint.clouds(rng, side, side, 1, 1) ** 2 * rng.triangular(0, 50, 0)
    return np.asarray(np.clip(picture * dirt[..., None] + sheen[..., None], 0, 255), np.uint8)


def _edge_spots(
    rng: Random, art: Artwork, picture: Pixels, style: str, count: int, body: Colour, accent: Colour
) -> None:
    if style == "ribs":
        for turn in np.exp(np.linspace(0, 2j * np.pi, rng.randint(24, 60))):
            ends = [_MIDDLE + turn * _RADIUS * 0.84, _MIDDLE + turn * _RADIUS]
            paint.line(picture, ends, paint.shade(body, 0.72), 1)
    if style in ("suits", "lettering"):
        _printed_edge(rng, art, picture, style, accent)
    if style in ("none", "ribs", "suits", "lettering"):
        return
    half = min(rng.uniform(0.2, 0.48) * np.pi / count, 0.3)
    inner, second = rng.uniform(0.68, 0.86), rng.choice([accent, paint.any_colour(rng)])
    between = rng.choice(["", "", "dots", "dots", "signs"])
    if style == "dice":
        half, inner, between = rng.uniform(0.15, 0.22), rng.uniform(0.74, 0.82), "dice"
    if style in ("broad", "paired"):
        half, inner = rng.uniform(0.4, 0.58) * np.pi / max(count, 6), rng.uniform(0.78, 0.9)
    for number in range(count):
        turn = cmath.exp(2j * np.pi * number / count) * _RADIUS
        colour = second if style == "alternating" and number % 2 else accent
        for outline in (
            [_ragged(rng, inner, half)] if style == "ragged" else _spot(style, inner, half)
        ):
            paint.polygon(picture, _MIDDLE + turn * np.asarray(outline), colour)
        if style == "split":
            paint.polygon(picture, _MIDDLE + turn * _block(inner, -half / 3, half / 3), second)
        place = _MIDDLE + turn * cmath.exp(1j * np.pi / count) * 0.84
        if between == "dots" and count <= 8:
            for _ in range(rng.randint(1, 5)):
                paint.disc(picture, place + complex(rng.gauss(0, 2), rng.gauss(0, 2)), 1, accent)
        elif between == "dice":
            square = place + turn / _RADIUS * 5.5 * np.exp(1j * np.pi * (np.arange(4) / 2 + 5 / 12))
            paint.polygon(picture, square, accent)
            paint.disc(picture, place, rng.uniform(0.8, 2.2), body)
        elif between == "signs" and count <= 8:
            paint.stamp(picture, paint.resized(pip(rng, (), number % 4), 9, 9), place, accent)


def _printed_edge(rng: Random, art: Artwork, picture: Pixels, style: str, ink: Colour) -> None:
    count, size = (8, rng.randint(10, 15)) if style == "suits" else (20, rng.randint(7, 11))
    font = rng.choice(art.fonts)
    for number in range(count):
        sign = pip(rng, (), number % 4) if style == "suits" else font[rng.choice("POKERCASINO")]
        place = _MIDDLE + cmath.rect(_RADIUS - 0.8 * size, 2 * np.pi * number / count)
        paint.stamp(picture, paint.resized(sign, 0.85 * size, size), place, ink)


def _block(inner: float, left: float, right: float) -> Pixels:
    return np.array([inner + left * 1j, 1.1 + left * 1j, 1.1 + right * 1j, inner + right * 1j])


def _ragged(rng: Random, inner: float, half: float) -> Pixels:
    """A block that the press has squeezed out of shape, as in clay chips."""
    slips = [complex(rng.gauss(0, 0.03), rng.gauss(0, 0.4 * half)) for _ in range(4)]
    return np.asarray(_block(inner, -half, half) + slips)


def _spot(style: str, inner: float, half: float) -> list[Pixels]:
    """Outlines of one spot, at the right-hand edge of a chip of radius 1."""
    if style in ("stripes", "paired"):
        return [_block(inner, -half, -half / 4), _block(inner, half / 4, half)]
    if style == "triple":
        return [_block(inner, half * left, half * (left + 0.4)) for left in (-1, -0.2, 0.6)]
    if style == "round":
        return [0.97 + half * np.exp(np.linspace(0, 2j * np.pi, 12))]
    if style == "wedge":
        return [np.array([inner - 0.05, 1.05 - 1.3j * half, 1.05 + 1.3j * half])]
    if style == "slanted":
        return [_block(inner, -half, half) + np.array([0.7, -0.7, -0.7, 0.7]) * half * 1j]
    if style == "stepped":
        return [_block(0.88, -half, half), _block(inner, -half / 2, half / 2)]
    return [_block(inner, -half, half)]


def _rings(
    rng: Random, picture: Pixels, radius: float, count: int, body: Colour, accent: Colour
) -> None:
    for _ in range(rng.randint(0, 3)):  # moulded grooves
        groove = paint.shade(body, rng.uniform(0.6, 1.4))
        paint.disc(picture, _MIDDLE, _RADIUS * rng.uniform(0.3, 0.85), groove, 1)
    if rng.random() < 0.55:
        dashes, share, width = count * rng.randint(1, 3), rng.uniform(0.35, 1), rng.randint(1, 3)
        for dash in range(dashes):
            arc = np.exp(2j * np.pi * (dash + np.linspace(-share, share, 5) / 2) / dashes)
            paint.line(picture, _MIDDLE + (radius + 3) * arc, accent, width)


def _inlay(
    rng: Random,
    art: Artwork,
    picture: Pixels,
    style: str,
    radius: float,
    body: Colour,
    accent: Colour,
    white: Colour,
) -> None:
    gold, ink = paint.hsv(44, rng.uniform(0.3, 0.7), 0.85), accent
    ground = rng.choice([white, white, white, white, gold, (30, 30, 30), (185, 185, 185)])
    if style in ("label", "rays"):
        paint.disc(picture, _MIDDLE, radius, ground)
        ink = rng.choice([(25, 25, 25), body, gold])
        paint.disc(picture, _MIDDLE, radius * rng.uniform(0.6, 1), ink, rng.randint(1, 3))
    if style in ("star", "hexagon", "rays"):
        points = {"star": 10, "hexagon": 6, "rays": 32}[style]
        reach = np.resize([1, 1 if style == "hexagon" else 0.5], points) * radius
        outline = _MIDDLE + reach * np.exp(2j * np.pi * np.arange(points) / points)
        paint.polygon(picture, outline, gold if style == "rays" else ground)
        ink = body
    if style == "emblem":
        side, bumps = round(2 * radius), rng.randint(3, 7)
        fading = np.hypot(*(np.mgrid[:side, :side] / radius - 1)) ** 4
        blot = paint.clouds(rng, side, side, bumps, bumps) * 0.8 + rng.uniform(-0.3, 0.2) > fading
        paint.stamp(picture, blot.astype(np.uint8) * 255, _MIDDLE, rng.choice([ground, accent]))
        ink = rng.choice([accent, body])
    if style == "badge":  # any outline, so that an inlay need not be round
        corners, depth = rng.randint(4, 20), rng.uniform(0, 0.55)
        turns = (2 * np.pi * (n + rng.uniform(-0.4, 0.4)) / corners for n in range(corners))
        edge = [_MIDDLE + cmath.rect(radius * (1 - depth * rng.random()), turn) for turn in turns]
        paint.polygon(picture, edge, rng.choice([ground, ground, accent, gold, (30, 30, 30)]))
        ink = rng.choice([body, body, (25, 25, 25), accent])
    if style == "tinted":
        _tinted_label(rng, picture, radius, body, white)
        ink = rng.choice([white, (25, 25, 25), (30, 30, 200)])
    if style == "foil":
        for ring in np.linspace(1, 0.3, rng.randint(2, 6)):
            glint = paint.hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.55, 1))
            paint.disc(picture, _MIDDLE, radius * ring, glint)
        ink = (25, 25, 25)
    if style in ("picture", "lace"):
        side = len(picture)
        inside = np.hypot(*(np.mgrid[:side, :side] - _RADIUS)) < radius
        lace = patterns.ornament(rng, side, side, body, accent)
        picture[inside] = (lace if style == "lace" else patterns.snapshot(rng, art, side, side))[
            inside
        ]
    if style == "sign" or (style == "label" and rng.random() < 0.25):
        sign = paint.resized(pip(rng, (), rng.randrange(4)), radius, radius)
        paint.stamp(picture, sign, _MIDDLE, ink)
    elif style != "none" and art.fonts:
        value = rng.choice(["", "", "$"]) + rng.choice(["1", "5", "10", "25", "50", "100", "500"])
        height = radius * min(rng.uniform(0.5, 1), 2.2 / len(value))
        paint.stamp(picture, word(rng, rng.choice(art.fonts), value, height), _MIDDLE, ink)


def _tinted_label(rng: Random, picture: Pixels, radius: float, body: Colour, white: Colour) -> None:
    """A wide, busy sticker in about the chip's own colour, as on most cheap sets."""
    side, bumps = len(picture), rng.randint(3, 30)
    reach = np.hypot(*(np.mgrid[:side, :side] - _RADIUS))[..., None] / radius
    core = np.array(rng.choice([white, white, (30, 30, 30), (150, 150, 150), body]))
    share = (reach * rng.uniform(0.8, 2) - rng.uniform(0, 0.6)).clip(0, rng.uniform(0.6, 1))
    glitter = 1 + (paint.clouds(rng, side, side, bumps, bumps) - 0.6) * rng.uniform(0, 1.5)
    label = (core + share * (np.array(body) - core)) * glitter[..., None]
    np.copyto(picture, label.clip(0, 255).astype(np.uint8), where=reach < 1)
    if rng.random() < 0.7:
        paint.disc(picture, _MIDDLE, radius, white, rng.randint(1, 4))
    signs, ring = rng.randint(3, 14), radius * rng.uniform(0.4, 0.8)
    sign = paint.resized(pip(rng, (), rng.randrange(4)), *[rng.uniform(5, 8 + 30 / signs)] * 2)
    for number in range(rng.randint(signs // 2, signs)):
        ink = rng.choice([white, white, white, (25, 25, 25), (30, 30, 200)])
        paint.stamp(picture, sign, _MIDDLE + cmath.rect(ring, 2 * np.pi * number / signs), ink)
