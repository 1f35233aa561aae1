"""How fast the reader takes 1280x800 frames on one core, and in how much memory."""

from __future__ import annotations

import time
from statistics import median
from typing import Iterator

import cv2
import numpy as np

from baxter_poker.experiments.benchmarks.figure import Figure, peak_megabytes
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.sim.world.artwork import card_picture, chip_picture
from baxter_poker.vision.networks import USUAL_COLOURS
from baxter_poker.vision.palette import Palette
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Image

_BOARD = parse_cards("Ks Td 6c 9h As")
_CHIPS = USUAL_COLOURS * 2


def measure(quick: bool) -> Iterator[Figure]:
    cv2.setNumThreads(1)
    frame, reader = river_frame(), NetworkReader(palette=Palette())
    sighting = reader.read(frame)
    seconds = []
    for _ in range(5 if quick else 40):
        start = time.process_time()
        reader.read(frame)
        seconds.append(time.process_time() - start)
    yield Figure("1280x800, five cards and ten chips", 1 / median(seconds), "frames/s", at_least=8)
    right = {seen.card for seen in sighting.cards} & set(_BOARD)
    yield Figure("cards read rightly in that frame", len(right), "cards", at_least=len(_BOARD))
    yield Figure("peak memory of the process", peak_megabytes(), "MB", at_most=500)


def river_frame() -> Image:
    """A board and a row of chips, at the size that a hand camera sees them."""
    frame = np.full((800, 1280, 3), (60, 95, 25), np.uint8)
    for place, card in enumerate(_BOARD):
        face = cv2.resize(
            np.hsplit(card_picture(card), 2)[0], (144, 200), None, 0, 0, cv2.INTER_AREA
        )
        frame[200:400, 200 + 180 * place :][:, :144] = face[..., ::-1]
    for place, colour in enumerate(_CHIPS):
        chip = np.hsplit(chip_picture(colour), 2)[0][..., ::-1]
        side = len(chip)
        inside = np.hypot(*(np.mgrid[:side, :side] - side / 2)) < side / 2 - 1
        frame[520 : 520 + side, 140 + 100 * place :][:, :side][inside] = chip[inside]
    noise = np.random.default_rng(0).integers(-5, 6, frame.shape, np.int8)
    return np.asarray(cv2.add(frame, noise, dtype=cv2.CV_8U))
