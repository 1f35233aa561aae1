"""What cards lie on. Some surfaces are kept out of training, to score the reader on."""

from __future__ import annotations

import cmath
from random import Random
from typing import Callable, Sequence

import cv2
import numpy as np

from baxter_poker.training.vision import paint, patterns
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.paint import Colour, Pixels

Surface = Callable[[Random, Artwork, int], Pixels]


def _blend(field: Pixels, low: Colour, high: Colour) -> Pixels:
    ramp = np.linspace(low, high, 256).astype(np.uint8)[:, None]
    return cv2.applyColorMap(np.clip(field * 255, 0, 255).astype(np.uint8), ramp)


def _askew(rng: Random, picture: Pixels) -> Pixels:
    side = len(picture)
    move = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), rng.uniform(1, 1.4))
    return cv2.warpAffine(picture, move, (side, side), borderMode=cv2.BORDER_REFLECT)


def _cloth(rng: Random, art: Artwork, side: int) -> Pixels:
    felt = paint.hsv(rng.choice([140, 150, 215, 355]), rng.uniform(0.5, 1), rng.uniform(0.2, 0.7))
    pale = paint.hsv(rng.uniform(0, 360), rng.uniform(0, 0.15), rng.uniform(0.7, 1))
    dark = paint.shade(paint.any_colour(rng), 0.2)
    colour = rng.choice([felt, felt, pale, pale, dark, paint.any_colour(rng)])
    bumps, depth = side // rng.randint(1, 7), paint.log_uniform(rng, 0.02, 0.7)
    field = 0.7 * paint.clouds(rng, side, side, bumps, bumps)
    field += 0.3 * paint.clouds(rng, side, side, rng.randint(2, 12), rng.randint(2, 12))
    return _blend(field, paint.shade(colour, 1 - depth), paint.shade(colour, 1 + depth / 2))


def _carpet(rng: Random, art: Artwork, side: int) -> Pixels:
    across, down = (round(side / paint.log_uniform(rng, 1.5, 14)) for _ in "xy")
    tufts = cv2.resize(paint.noise(rng, across, down, 3), (side, side), None, 0, 0, cv2.INTER_CUBIC)
    motley, tint = rng.triangular(0, 1, 0), np.array(paint.any_colour(rng))[:, None] / 128
    return _askew(rng, cv2.transform(tufts, tint * (motley * np.eye(3) + (1 - motley) / 3)))


def _wood(rng: Random, art: Artwork, side: int) -> Pixels:
    colour = paint.hsv(rng.uniform(12, 42), rng.uniform(0.1, 0.85), rng.uniform(0.3, 0.95))
    rings = np.sin(paint.clouds(rng, side, side, 1, rng.randint(3, 9)) * rng.uniform(8, 50))
    fibres = paint.clouds(rng, side, side, rng.randint(3, 30), side // rng.randint(1, 4))
    field = 0.25 + 0.2 * rings + 0.55 * fibres
    return _askew(rng, _blend(field, paint.shade(colour, rng.uniform(0.1, 0.9)), colour))


def _weave(rng: Random, art: Artwork, side: int) -> Pixels:
    return _askew(
        rng, patterns.ornament(rng, side, side, paint.any_colour(rng), paint.any_colour(rng))
    )


def _stripes(rng: Random, art: Artwork, side: int) -> Pixels:
    bands = paint.clouds(rng, side, side, rng.randint(4, 40), 0)
    field = (bands - 0.5) * rng.uniform(1, 8) + paint.clouds(rng, side, side, side // 3, side // 3)
    return _askew(rng, _blend(field, paint.any_colour(rng), paint.any_colour(rng)))


def _photograph(rng: Random, art: Artwork, side: int) -> Pixels:
    return patterns.snapshot(rng, art, side, side)


def _printed(rng: Random, art: Artwork, side: int) -> Pixels:
    """Seams, betting lines and specks, which enclose spaces of a chip's size."""
    picture = np.ascontiguousarray(rng.choice([_cloth, _cloth, _wood])(rng, art, side))
    ink, width = paint.any_colour(rng), rng.randint(1, 5)
    pitch, style = paint.log_uniform(rng, 25, 130), rng.choice(["seams", "arcs", "specks"])
    if style == "seams":
        for at in np.arange(rng.uniform(0, pitch), side, pitch):
            paint.line(picture, [at, at + side * 1j], ink, width)
            paint.line(picture, [at * 1j, side + at * 1j], ink, width)
    for _ in range({"seams": 0, "arcs": rng.randint(2, 8), "specks": rng.randint(10, 150)}[style]):
        place = complex(rng.random(), rng.random()) * side
        if style == "arcs":
            paint.disc(picture, place, paint.log_uniform(rng, 40, 200), ink, width)
        else:
            corners = [place + cmath.rect(rng.uniform(1, pitch / 6), 1.6 * n) for n in range(4)]
            paint.polygon(picture, corners, paint.shade(ink, rng.uniform(0.3, 1.5)))
    return _askew(rng, picture)


def _marble(rng: Random, art: Artwork, side: int) -> Pixels:
    swirl = sum(paint.clouds(rng, side, side, 2**n, 2**n) / 1.8**n for n in range(1, 7))
    stone = paint.hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.25, 0.95))
    return _blend(abs(np.sin(swirl * rng.uniform(5, 14))) ** 0.4, paint.shade(stone, 0.5), stone)


def _plaid(rng: Random, art: Artwork, side: int) -> Pixels:
    bands = (np.arange(side) // rng.randint(8, 60) % 2).astype(np.float32) / 2
    colour = paint.any_colour(rng)
    return _askew(rng, _blend(bands + bands[:, None], colour, paint.shade(colour, 0.55)))


def _cork(rng: Random, art: Artwork, side: int) -> Pixels:
    flecks = paint.clouds(rng, side, side, side // 7, side // 4) ** 2
    colour = paint.hsv(rng.uniform(22, 38), rng.uniform(0.3, 0.6), rng.uniform(0.5, 0.85))
    return _askew(rng, _blend(flecks, colour, paint.shade(colour, 0.45)))


TRAINING_SURFACES: Sequence[Surface] = (
    *[_cloth] * 5,
    *[_wood] * 3,
    *[_photograph] * 4,
    *[_carpet] * 2,
    *[_printed] * 3,
    _weave,
    _stripes,
)
UNSEEN_SURFACES: Sequence[Surface] = (_marble, _plaid, _cork)
