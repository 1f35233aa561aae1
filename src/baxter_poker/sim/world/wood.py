"""A table top of glued boards."""

from __future__ import annotations

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array, Image
from baxter_poker.sim.world.room import Top

_SIDE = 512  # pixels
_LATE_WOOD = np.array([0.8, 1.0, 1.2])  # darker, and redder


def wood_picture(top: Top) -> Image:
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
    return np.hstack([face.clip(0, 255).astype(np.uint8)] * 2)
