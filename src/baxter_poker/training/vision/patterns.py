"""Busy pictures: ornament for backs, figures for courts, and pieces of photographs."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from baxter_poker.training.vision import paint
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.paint import Colour, Pixels

_MEDALLIONS: list[list[float]] = [[], [0], [0], [-0.22, 0.22]]
"""How far each is from the middle, in heights."""


def snapshot(rng: Random, art: Artwork, width: int, height: int) -> Pixels:
    """Part of a photograph, at any angle and size, and often in other colours."""
    photograph = rng.choice(art.photographs)
    centre = rng.uniform(0, photograph.shape[1]), rng.uniform(0, len(photograph))
    move = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), paint.log_uniform(rng, 0.5, 2.5))
    move[:, 2] = move[:, 2] + np.array([width, height]) / 2 - centre
    part = cv2.warpAffine(photograph, move, (width, height), borderMode=cv2.BORDER_REFLECT)
    return _recoloured(rng, part, 0.25) if rng.random() < 0.6 else part


def ornament(rng: Random, width: int, height: int, ink: Colour, paper: Colour) -> Pixels:
    """Lattice or filigree, with frames and medallions."""
    if rng.random() < 0.55:
        pitch = max(height / rng.uniform(8, 45), 2.5)
        x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
        lean = rng.choice([1, 1, 0.7, 1.4])
        rising, falling = np.cos((x + lean * y) * 6.3 / pitch), np.cos((x - lean * y) * 6.3 / pitch)
        weaves: list[np.ufunc] = [np.maximum, np.multiply, np.minimum]
        field = rng.choice(weaves)(rising, falling) / 2 + 0.5
        lace = (field - rng.uniform(0.5, 0.95)) * 5
    else:
        bumps = rng.randint(5, 22)
        quarter = paint.clouds(rng, width // 2 + 1, height // 2 + 1, bumps, bumps * 3 // 2)
        half = np.hstack([quarter, quarter[:, ::-1]])
        field = np.vstack([half, half[::-1]])[:height, :width]
        lace = (rng.uniform(0.05, 0.16) - abs(field - 0.5)) * 12
    picture, middle = paint.filled(width, height, ink), complex(width, height) / 2
    mask = (np.clip(lace, 0, 1) * rng.triangular(30, 255, 255)).astype(np.uint8)
    paint.stamp(picture, mask, middle, paper)
    for _ in range(rng.randint(0, 2)):
        edge = round(width * rng.uniform(0, 0.1))
        far = width - edge - 1, height - edge - 1
        cv2.rectangle(picture, (edge, edge), far, rng.choice([ink, paper]), rng.randint(1, 3))
    radius = width * rng.uniform(0.12, 0.32)
    for place in rng.choice(_MEDALLIONS):
        for ring in range(rng.randint(1, 4)):
            centre, colour = middle + place * height * 1j, rng.choice([ink, paper])
            paint.disc(picture, centre, radius * 0.75**ring, colour, rng.choice([-1, 1, 2]))
    return picture


def court(rng: Random, art: Artwork, width: int, height: int) -> Pixels:
    """A two-headed figure on white: a real one in other inks, or a jumble of the same texture."""
    if art.courts and rng.random() < 0.7:
        figure = paint.resized(rng.choice(art.courts), width, height)
        figure = cv2.flip(figure, 1) if rng.random() < 0.5 else figure
        return 255 - _recoloured(rng, 255 - figure, rng.choice([0.08, 0.3]))
    figure = paint.filled(width, height, (255, 255, 255))
    body = np.zeros((height, width), np.uint8)
    waist = (width // 2, height // 2)
    cv2.ellipse(body, waist, (width // 2, height // 3), 0, 0, 360, (255,), -1)
    cv2.ellipse(body, waist, (width // 5, height // 2), 0, 0, 360, (255,), -1)
    cv2.copyTo(snapshot(rng, art, width, height), body, figure)
    for _ in range(rng.randint(6, 16)):
        start = complex(rng.uniform(0.15, 0.85) * width, rng.uniform(0.05, 0.55) * height)
        points = [start + complex(rng.gauss(0, 1), rng.gauss(0, 1)) * width / 7 for _ in range(4)]
        paint.polygon(figure, points, paint.hsv(rng.choice([0, 48, 130, 220]), 0.8, rng.random()))
        paint.line(figure, points, (30, 30, 30), 1)
    figure[height - height // 2 :] = paint.turned(figure[: height // 2])
    return figure


def _recoloured(rng: Random, picture: Pixels, strength: float) -> Pixels:
    mixing = np.eye(3) + np.array([[rng.gauss(0, strength) for _ in "bgr"] for _ in "bgr"]) * 0.7
    return cv2.transform(picture, mixing)
