"""Things that are neither cards nor chips, chosen for looking like them."""

from __future__ import annotations

import cmath
from random import Random

import cv2
import numpy as np

from baxter_poker.training.vision import paint, patterns
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.cards import any_text
from baxter_poker.training.vision.paint import Pixels
from baxter_poker.training.vision.ranks import word
from baxter_poker.training.vision.stage import DECOY, Mark, Stage
from baxter_poker.vision.poses import Kind, Pose


def lay_clutter(rng: Random, art: Artwork, stage: Stage) -> None:
    draw = rng.choice([_print, _print, _print, _keys, _round_thing, _round_thing, _cable, _box])
    picture, mask, decoys = draw(rng, art)
    place = complex(rng.random(), rng.random()) * stage.side
    placing = stage.lay(picture, mask, place, cmath.rect(1, rng.uniform(0, 6.3)), rng.uniform(0, 2))
    for kind, pose in decoys:
        stage.mark(placing, Mark(kind, DECOY, pose))


def lay_holder(rng: Random, stage: Stage, place: complex, scale: float) -> None:
    """A finger or a suction cup, over whatever is there."""
    width, length = round(rng.uniform(13, 22) * scale), round(rng.uniform(40, 90) * scale)
    skin = paint.hsv(rng.uniform(8, 28), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    colour = skin if rng.random() < 0.75 else paint.shade((255, 255, 255), rng.uniform(0.05, 0.4))
    roundness = 1 - 0.4 * np.linspace(-1, 1, width)[:, None] ** 2
    picture = (paint.filled(width, length, colour) * roundness).astype(np.uint8)
    paint.disc(picture, complex(width / 2, width * 0.6), width * 0.3, paint.shade(colour, 1.15))
    mask = paint.rounded_box(width, length, width / 2 - 1.5)
    stage.lay(picture, mask, place, cmath.rect(1, rng.uniform(0, 6.3)), 1.5 * scale)


def _print(rng: Random, art: Artwork) -> tuple[Pixels, Pixels, list[tuple[Kind, Pose]]]:
    """A page, a label or a packet."""
    width, height = rng.randint(50, 190), rng.randint(50, 190)
    paper = (240, 240, 240) if rng.random() < 0.65 else paint.any_colour(rng)
    picture, font = paint.filled(width, height, paper), rng.choice(art.fonts)
    ink = rng.choice([(25, 25, 25), (25, 25, 25), (40, 30, 200), paint.any_colour(rng)])
    decoys, y, size = [], rng.uniform(3, 12), paint.log_uniform(rng, 5, 30)
    for _ in range(rng.randint(0, 7)):
        text = word(rng, font, any_text(rng, 1, 9), size)
        left = rng.uniform(3, 12)
        paint.stamp(picture, text, complex(left + text.shape[1] / 2, y + size / 2), ink)
        if 7 < size < height - y:
            decoys.append((Kind.INDEX, Pose(complex(left + size / 3, y + size), 2j * size)))
        y += size * rng.uniform(1.15, 1.8)
    whole = Kind.BACK, Pose(complex(width, height) / 2, 1j * height)
    return picture, paint.rounded_box(width, height, rng.uniform(0, 6)), [*decoys[:2], whole]


def _keys(rng: Random, art: Artwork) -> tuple[Pixels, Pixels, list[tuple[Kind, Pose]]]:
    """A keyboard or a remote control."""
    pitch, font = rng.randint(16, 44), rng.choice(art.fonts)
    key, ink = rng.sample([(235, 235, 235), (35, 35, 35)], 2)
    picture = paint.filled(4 * pitch, 3 * pitch, paint.shade(key, rng.uniform(0.5, 1.6)))
    cap = paint.rounded_box(pitch - 1, pitch - 1, pitch * rng.uniform(0.05, 0.4))
    for place in (complex(x + 0.5, y + 0.5) * pitch for x in range(4) for y in range(3)):
        paint.stamp(picture, cap, place, key)
        paint.stamp(picture, word(rng, font, any_text(rng, 1, 1), pitch * 0.4), place, ink)
    index = Pose(place - 0.25j * pitch, 1j * pitch)
    decoys = [(Kind.INDEX, index), (Kind.CHIP, Pose(place, pitch))]
    return picture, paint.rounded_box(4 * pitch, 3 * pitch, 4), decoys


def _round_thing(rng: Random, art: Artwork) -> tuple[Pixels, Pixels, list[tuple[Kind, Pose]]]:
    """A coin, a ball, a ring or a cup."""
    side = round(paint.log_uniform(rng, 18, 100))
    middle, mask = complex(side, side) / 2, np.zeros((side, side), np.uint8)
    paint.disc(mask, middle, side / 2 - 1.5, (255,))
    style = rng.choice(["coin", "ball", "ring", "cup"])
    metal = paint.hsv(rng.uniform(20, 48), rng.uniform(0.05, 0.6), rng.uniform(0.45, 0.7))
    picture = paint.filled(side, side, metal if style == "coin" else paint.any_colour(rng))
    if style == "coin":
        relief = paint.clouds(rng, side, side, 9, 9) * 0.7 + 0.6
    else:
        x, y = np.mgrid[:side, :side] / side - rng.uniform(0.3, 0.45)
        relief = 1.35 - 1.6 * np.hypot(x, y)
    picture = np.clip(picture * relief[..., None], 0, 255).astype(np.uint8)
    if style == "ring":
        paint.disc(mask, middle, side * rng.uniform(0.25, 0.43), (0,))
    if style == "cup":
        paint.disc(
            picture, middle, side * rng.uniform(0.38, 0.45), paint.hsv(22, 0.7, rng.random() / 2)
        )
    return picture, mask, [(Kind.CHIP, Pose(middle, 1j * side))]


def _cable(rng: Random, art: Artwork) -> tuple[Pixels, Pixels, list[tuple[Kind, Pose]]]:
    """A cable, or a line printed on the cloth."""
    mask, t = np.zeros((160, 160), np.uint8), np.linspace(0, 1, 30)
    wave = 80 + rng.uniform(0, 70) * np.sin(t * rng.uniform(1, 9) + rng.uniform(0, 6))
    paint.line(mask, 160 * t + 1j * wave, (255,), rng.uniform(1, 9))
    return paint.filled(160, 160, paint.any_colour(rng)), mask, []


def _box(rng: Random, art: Artwork) -> tuple[Pixels, Pixels, list[tuple[Kind, Pose]]]:
    """A book or a telephone."""
    width, height = rng.randint(30, 150), rng.randint(50, 190)
    picture = cv2.addWeighted(
        patterns.snapshot(rng, art, width, height),
        share := rng.choice([0.05, rng.random()]),
        paint.filled(width, height, paint.any_colour(rng)),
        1 - share,
        0,
    )
    whole = Kind.BACK, Pose(complex(width, height) / 2, 1j * height)
    return picture, paint.rounded_box(width, height, rng.uniform(0, 8)), [whole]
