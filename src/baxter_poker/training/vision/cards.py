"""Faces and backs of cards, each from a deck of its own. Lengths are millimetres until drawn."""

from __future__ import annotations

import string
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from baxter_poker.holdem.cards import Card
from baxter_poker.training.vision import paint, patterns
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.paint import Colour, Pixels
from baxter_poker.training.vision.pips import pip
from baxter_poker.training.vision.ranks import rank_glyph, word
from baxter_poker.vision.poses import Pose

CARD_HEIGHT = 88

_CORNERS = [-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j]
_SIX = [*_CORNERS, -1, 1]
_EIGHT = [*_CORNERS, *(corner.real + corner.imag / 3 * 1j for corner in _CORNERS)]
_PIP_PLACES = (
    [-1j, 1j],
    [-1j, 0, 1j],
    _CORNERS,
    [*_CORNERS, 0],
    _SIX,
    [*_SIX, -0.5j],
    [*_SIX, -0.5j, 0.5j],
    [*_EIGHT, 0],
    [*_EIGHT, -0.67j, 0.67j],
)
_ACE = 12


class Layout(NamedTuple):
    rank_height: float
    gap: float
    suit_height: float

    @property
    def index_height(self) -> float:
        return self.rank_height + self.gap + self.suit_height

    @classmethod
    def draw(cls, rng: Random) -> Layout:
        jumbo = rng.random() < 0.2
        rank = rng.uniform(12, 21) if jumbo else rng.uniform(6, 11.5)
        suit = rank * (rng.uniform(0.5, 0.9) if rank > 8 else rng.uniform(0.65, 1.05))
        return cls(rank, rank * rng.triangular(0.04, 0.42, 0.12), suit)


class Face(NamedTuple):
    picture: Pixels
    indices: list[Pose]
    decoys: list[Pose]
    """Places that look a little like an index."""


def draw_face(rng: Random, art: Artwork, card: Card, layout: Layout, scale: float) -> Face:
    """A face at `scale` pixels to the millimetre."""
    width, height = round(rng.uniform(56, 65) * scale), round(CARD_HEIGHT * scale)
    paper, ink = _paper_and_ink(rng, card.suit)
    picture = paint.filled(width, height, paper)
    sign = pip(rng, art.suit_fonts, card.suit)
    index = _index(rng, rank_glyph(rng, art.fonts, card.rank), sign, layout, scale)
    margin = complex(rng.uniform(1.2, 4.5), rng.uniform(2.5, 6)) * scale
    corner = margin + complex(index.shape[1], index.shape[0]) / 2
    inset = min(margin.real + index.shape[1] + rng.uniform(-0.8, 2.5) * scale, width * 0.34)
    if card.rank < len(_PIP_PLACES):
        decoys = _print_pips(rng, picture, sign, ink, card.rank, inset)
    elif card.rank == _ACE:
        decoys = _print_ace(rng, art, picture, sign, ink)
    else:
        decoys = _print_court(rng, art, picture, sign, ink, inset)
    corners = [corner, width - corner.conjugate()][: 2 if rng.random() < 0.35 else 1]
    indices = []
    for place in corners:
        for mask, at, down in (
            (index, place, 1j),
            (paint.turned(index), complex(width, height) - place, -1j),
        ):
            paint.stamp(picture, cv2.dilate(mask, np.ones((3, 3), np.uint8)), at, paper)
            paint.stamp(picture, mask, at, ink)
            indices.append(Pose(at - 0.5 - 0.5j, down * len(index)))
    return Face(picture, indices, decoys)


def draw_back(rng: Random, art: Artwork, scale: float) -> Pixels:
    width, height = round(rng.uniform(56, 65) * scale), round(CARD_HEIGHT * scale)
    paper = paint.hsv(rng.uniform(20, 60), rng.uniform(0, 0.1), rng.uniform(0.88, 1))
    hue = rng.choice([355, 0, 215, 230, rng.uniform(0, 360)])
    ink = paint.hsv(hue + rng.gauss(0, 6), rng.uniform(0.5, 1), rng.triangular(0.1, 0.9, 0.6))
    picture = paint.filled(width, height, paper)
    edge = round(rng.uniform(2.5, 6) * scale) if rng.random() < 0.9 else 0
    panel = patterns.ornament(rng, width - 2 * edge, height - 2 * edge, ink, paper)
    if rng.random() < 0.1:
        panel = patterns.snapshot(rng, art, panel.shape[1], panel.shape[0])
    picture[edge : height - edge, edge : width - edge] = panel
    if rng.random() < 0.25:
        text = word(rng, rng.choice(art.fonts), any_text(rng, 1, 6), rng.uniform(4, 10) * scale)
        paint.stamp(picture, text, complex(width, height) / 2, paper)
    return picture


def any_text(rng: Random, shortest: int, longest: int) -> str:
    letters = rng.choice([string.ascii_uppercase, string.ascii_letters, string.digits + "AKQJ$"])
    return "".join(rng.choices(letters, k=rng.randint(shortest, longest)))


def _paper_and_ink(rng: Random, suit: int) -> tuple[Colour, Colour]:
    paper = paint.hsv(rng.uniform(25, 60), rng.triangular(0, 0.2, 0), rng.uniform(0.88, 1))
    red = paint.hsv(rng.uniform(-14, 12), rng.uniform(0.65, 1), rng.uniform(0.55, 0.98))
    black = paint.hsv(rng.uniform(0, 360), rng.uniform(0, 0.35), rng.uniform(0.02, 0.22))
    chance = rng.random()
    if chance < 0.015:  # a black deck
        return black, red if suit in (1, 2) else paper
    if chance < 0.05 and suit < 2:  # a four-colour deck
        return paper, paint.hsv((130, 220)[suit] + rng.gauss(0, 10), 0.85, rng.uniform(0.45, 0.8))
    return paper, red if suit in (1, 2) else black


def _index(rng: Random, glyph: Pixels, sign: Pixels, layout: Layout, scale: float) -> Pixels:
    rank_height, suit_height = layout.rank_height * scale, layout.suit_height * scale
    rank = paint.resized(
        glyph, min(rank_height * glyph.shape[1] / len(glyph), 15 * scale), rank_height
    )
    suit = paint.resized(sign, suit_height * rng.uniform(0.66, 1.05), suit_height)
    width = max(rank.shape[1], suit.shape[1])
    mask = np.zeros((len(rank) + round(layout.gap * scale) + len(suit), width), np.uint8)
    for part, top in ((rank, 0), (suit, len(mask) - len(suit))):
        left = round((width - part.shape[1]) * rng.triangular(0.1, 0.9))
        mask[top : top + len(part), left : left + part.shape[1]] = part
    return mask


def _print_pips(
    rng: Random, picture: Pixels, sign: Pixels, ink: Colour, rank: int, inset: float
) -> list[Pose]:
    height, width = picture.shape[:2]
    room = width - 2 * inset
    tall = min(rng.uniform(0.14, 0.22) * height, room * 0.5)
    upright = paint.resized(sign, tall * rng.uniform(0.75, 1), tall)
    across = (room - upright.shape[1]) / 2 * rng.uniform(0.85, 1.05)
    down = height * rng.uniform(0.25, 0.33) * min(room / width + 0.45, 1)
    if room < width * 0.5 and rng.random() < 0.6:
        corners = [complex(inset, height * 0.14), complex(width - inset, height * 0.86)]
        _frame(picture, corners, paint.any_colour(rng), paint.hsv(52, rng.uniform(0, 0.4), 0.96))
    decoys = []
    for place in _PIP_PLACES[rank]:
        at = complex(width / 2 + place.real * across, height / 2 + place.imag * down)
        paint.stamp(picture, paint.turned(upright) if place.imag > 0 else upright, at, ink)
        size = tall * rng.uniform(1, 2.4) * rng.choice([1j, -1j])
        decoys.append(Pose(at - 0.3 * size, size))
    return rng.sample(decoys, 1)


def _print_ace(rng: Random, art: Artwork, picture: Pixels, sign: Pixels, ink: Colour) -> list[Pose]:
    height, width = picture.shape[:2]
    centre, ornate = complex(width, height) / 2, rng.random() < 0.4
    tall = height * (rng.uniform(0.3, 0.48) if ornate else rng.uniform(0.14, 0.28))
    mask = paint.resized(sign, tall * rng.uniform(0.72, 0.95), tall)
    if ornate:
        lace = patterns.ornament(rng, mask.shape[1], len(mask), (255, 255, 255), (0, 0, 0))
        mask = np.minimum(mask, lace[..., 0])
        for row in range(rng.randint(0, 3)):
            text = word(rng, rng.choice(art.fonts), any_text(rng, 3, 9), height * 0.055 / (1 + row))
            paint.stamp(picture, text, centre + 1j * (tall / 2 + height * 0.055 * (row + 1)), ink)
    paint.stamp(picture, mask, centre, ink)
    return [Pose(centre + 0.4j * tall * rng.gauss(0, 1), tall * rng.choice([1j, -1j]))]


def _print_court(
    rng: Random, art: Artwork, picture: Pixels, sign: Pixels, ink: Colour, inset: float
) -> list[Pose]:
    height, width = picture.shape[:2]
    left, top = round(inset), round(height * rng.uniform(0.05, 0.14))
    inside = picture[top : height - top, left : width - left]
    figure = patterns.court(rng, art, inside.shape[1], len(inside))
    inside[:] = cv2.multiply(inside, figure, scale=1 / 255)
    if rng.random() < 0.8:
        corners = [complex(left, top), complex(width - left, height - top)]
        _frame(picture, corners, rng.choice([(30, 30, 30), (150, 70, 40), ink]), None)
    tall = height * rng.uniform(0.1, 0.19)
    mask = paint.resized(sign, tall * rng.uniform(0.7, 0.95), tall)
    at = complex(left + tall * 0.55, top + tall * rng.uniform(0.6, 0.9))
    at = width - at.conjugate() if rng.random() < 0.3 else at
    paint.stamp(picture, mask, at, ink)
    paint.stamp(picture, paint.turned(mask), complex(width, height) - at, ink)
    return [Pose(at - 0.5j * tall, 2j * tall)]


def _frame(picture: Pixels, corners: list[complex], ink: Colour, fill: Colour | None) -> None:
    first, last = ((round(corner.real), round(corner.imag)) for corner in corners)
    if fill:
        cv2.rectangle(picture, first, last, fill, -1)
    cv2.rectangle(picture, first, last, ink, 1 + len(picture) // 260)
