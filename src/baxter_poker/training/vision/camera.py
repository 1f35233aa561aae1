"""What light and a cheap camera do to a scene."""

from __future__ import annotations

import cmath
from random import Random

import cv2
import numpy as np

from baxter_poker.training.vision import paint
from baxter_poker.training.vision.paint import Pixels


def photograph(rng: Random, scene: Pixels, detail: float, true_colour: bool) -> bytes:
    """The scene as a JPEG.

    `detail` is the size in pixels of the smallest thing that has to stay legible. With
    `true_colour` the light is mild enough for a chip's colour to be told.
    """
    harshness = 0.55 if true_colour else 1.0
    picture = _blurred(rng, _lit(rng, scene, harshness), detail)
    if rng.random() < 0.35:  # as phones sharpen
        amount = rng.uniform(0.3, 1.3)
        soft = cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.8, 1.6))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    grain = paint.log_uniform(rng, 0.01, 0.1)
    speckle = paint.noise(rng, picture.shape[1], len(picture), 3)
    picture = cv2.addWeighted(picture, 1, speckle, grain, -128 * grain)
    if not true_colour and rng.random() < 0.04:
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    quality = round(rng.triangular(35, 98, 90))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def in_any_room(rng: Random, scene: Pixels) -> Pixels:
    """Under a lamp of any warmth, and exposed for something else."""
    exposure = rng.choice([1, 1, 1, rng.uniform(0.35, 1), rng.triangular(1, 2.2, 1)])
    warmth, vivid = rng.triangular(-0.25, 0.25, 0), rng.choice([1, 1, rng.uniform(0.55, 1)])
    mixing = np.exp([[-warmth], [0.0], [warmth]]) * (vivid * np.eye(3) + (1 - vivid) / 3)
    veil = np.full((3, 1), rng.uniform(0, 80) * min(max(exposure - 1, 0), 0.8))
    return cv2.transform(scene, np.hstack([exposure * mixing, veil]))


def _lit(rng: Random, scene: Pixels, harshness: float) -> Pixels:
    height, width = scene.shape[:2]
    light: Pixels = 1 - paint.clouds(rng, width, height, 2, 2) * rng.uniform(0, 0.55) * harshness
    if rng.random() < 0.35:
        edge = paint.clouds(rng, width, height, rng.randint(1, 4), rng.randint(1, 4)) - 0.55
        shadow = np.clip(edge * paint.log_uniform(rng, 4, 60), 0, 1)
        light *= 1 - shadow * rng.uniform(0.25, 0.8) * harshness
    light *= rng.triangular(1 - 0.7 * harshness, 1 + 0.5 * harshness, 1.1)
    picture = cv2.multiply(scene, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.35:
        spot = paint.clouds(rng, width, height, rng.randint(1, 5), rng.randint(1, 5))
        glare = np.clip((spot - 0.4) * rng.uniform(0.5, 2), 0, rng.uniform(0.3, 0.8) * harshness)
        white = paint.filled(width, height, paint.shade((255, 255, 255), rng.uniform(0.75, 1)))
        picture = cv2.blendLinear(picture, white, 1 - glare, glare)
    warmth, tint = rng.gauss(0, 0.13 * harshness), rng.gauss(0, 0.035 * harshness)
    vivid = rng.triangular(1 - 0.55 * harshness, 1.3, 1)
    mixing = np.exp([[-warmth], [tint], [warmth]]) * (vivid * np.eye(3) + (1 - vivid) / 3)
    haze = rng.triangular(-15, 45 * harshness, 0)
    curve = (np.arange(256) / 255) ** paint.log_uniform(rng, 0.75, 1.35) * (255 - haze) + haze
    return cv2.LUT(cv2.transform(picture, mixing), np.clip(curve, 0, 255).astype(np.uint8))


def _blurred(rng: Random, picture: Pixels, detail: float) -> Pixels:
    chance = rng.random()
    if chance < 0.15:
        kernel = np.zeros((9, 9), np.uint8)
        reach = cmath.rect(min(rng.uniform(0.02, 0.09) * detail, 4), rng.uniform(0, np.pi))
        paint.line(kernel, [4 + 4j - reach, 4 + 4j + reach], (255,), 1)
        return cv2.filter2D(picture, -1, kernel / np.float32(kernel.sum()))
    if chance < 0.7:
        return cv2.GaussianBlur(picture, (0, 0), 0.3 + rng.triangular(0, 0.05, 0) * detail)
    return picture
