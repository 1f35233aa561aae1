"""Whole scenes: cards, chips and clutter on a table, with the truth about each."""

from __future__ import annotations

import cmath
import math
from random import Random
from typing import NamedTuple, Sequence

import cv2
import numpy as np

from baxter_poker.holdem.cards import DECK
from baxter_poker.training.vision import clutter, paint, patterns
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.camera import in_any_room, photograph
from baxter_poker.training.vision.cards import CARD_HEIGHT, Layout, draw_back, draw_face
from baxter_poker.training.vision.chips import (
    CHIP_DIAMETER,
    TRAINING_DESIGNS,
    Chip,
    any_colours,
    draw_chip,
)
from baxter_poker.training.vision.solids import View
from baxter_poker.training.vision.stacks import Tabletop
from baxter_poker.training.vision.stage import DECOY, Mark, Stage
from baxter_poker.training.vision.tables import TRAINING_SURFACES
from baxter_poker.vision.networks import PIECES
from baxter_poker.vision.poses import Kind, Pose

SIDE = 256

_OVERSAMPLING = 1.35


class Scene(NamedTuple):
    jpeg: bytes
    marks: list[Mark]

    def decode(self) -> paint.Pixels:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)


def draw_scene(rng: Random, art: Artwork) -> Scene:
    """One scene to train on."""
    stage = Stage(rng, rng.choice(TRAINING_SURFACES)(rng, art, SIDE), flattest=0.45)
    for _ in range(rng.choice([0, 0, 1, 1, 2, 4])):
        clutter.lay_clutter(rng, art, stage)
    subject = rng.random()
    if subject < 0.55:
        detail = _deal(rng, art, stage)
    elif subject < 0.63:
        detail = _close_up(rng, art, stage)
    elif subject < 0.96:
        detail = _bet(rng, art, stage)
    else:
        detail = 30
        for _ in range(4):
            clutter.lay_clutter(rng, art, stage)
    marks = stage.marks()
    chips = any(mark.kind is Kind.CHIP and mark.label >= 0 for mark in marks)
    return Scene(photograph(rng, stage.picture, detail, true_colour=chips), marks)


def draw_chip_scene(rng: Random, art: Artwork) -> Scene:
    """One scene to train the chip and stack networks on. Some hold only what looks like chips."""
    subject = rng.random()
    if subject < 0.12:
        return Scene(photograph(rng, patterns.snapshot(rng, art, SIDE, SIDE), 8, True), [])
    stage = Stage(rng, rng.choice(TRAINING_SURFACES)(rng, art, SIDE), flattest=0.45)
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        clutter.lay_clutter(rng, art, stage)
    if subject < 0.2:
        detail = rng.choice([_deal, _close_up, _close_up])(rng, art, stage)
        return Scene(photograph(rng, stage.picture, detail, False), stage.marks())
    stacked = subject > 0.5
    diameter = paint.log_uniform(rng, 30, 92) if stacked else paint.log_uniform(rng, 19, 70)
    if rng.random() < 0.1:
        scale, layout = diameter / CHIP_DIAMETER, rng.choice([None, Layout.draw(rng)])
        _lay_card(rng, art, stage, layout, scale, _anywhere(rng), rng.uniform(0, 6.3))
    degrees = rng.triangular(12, 80, 32) if stacked else rng.triangular(22, 90, 85)
    view = View(rng, SIDE, diameter, math.radians(degrees), rng.gauss(0, rng.choice([0.05, 2])))
    table = Tabletop(rng, stage.picture, view, diameter)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 3])):
        table.stand_something_round(art)
    colours = any_colours(rng, rng.randint(3, 5) if stacked else rng.randint(5, 8))
    makes = [draw_chip(rng, art, colour, TRAINING_DESIGNS) for colour in colours]
    for _ in range(rng.randint(3, 6) if stacked else 0):
        height = rng.choice([rng.randint(2, 5), rng.randint(2, 10), rng.randint(2, 22)])
        table.stack(any_stack(rng, makes, height), 0.45 * diameter)
    overlap = rng.choice([0, 0.8, 1.2])
    for chip in rng.choices(makes, k=rng.randint(0, 2)) if stacked else makes + makes[::2]:
        table.stack([chip], 0.3 * diameter, overlap)
    picture, marks = table.finish()
    return Scene(photograph(rng, in_any_room(rng, picture), min(0.6 * diameter, 22), True), marks)


def any_stack(rng: Random, makes: Sequence[Chip], height: int) -> list[Chip]:
    """Most are of one colour, and the rest have runs of several."""
    chips, change = [rng.choice(makes)], rng.choice([0, 0, 0, 0, 0.2, 0.6])
    while len(chips) < height:
        chips.append(rng.choice(makes) if rng.random() < change else chips[-1])
    return chips


def scatter_chips(
    rng: Random,
    stage: Stage,
    chips: Sequence[Chip],
    diameter: float,
    closest: float,
    margin: float,
    heights: Sequence[int] = (1,),
) -> None:
    """Lay chips alone, touching and overlapping, no nearer than `closest` diameters."""
    places: list[complex] = []
    huddle = rng.uniform(0.2, 1)
    for chip in chips:
        for _ in range(20):
            place = complex(*(rng.uniform(margin, stage.side - margin) for _ in "xy"))
            if places and rng.random() < huddle:
                apart = rng.choice([1, rng.uniform(1, 1.3), rng.uniform(closest, 1)])
                place = rng.choice(places) + cmath.rect(apart * diameter, rng.uniform(0, 6.3))
            framed = all(margin <= at <= stage.side - margin for at in (place.real, place.imag))
            if framed and all(abs(place - other) >= closest * diameter for other in places):
                places.append(place)
                _lay_chip(rng, stage, chip, place, diameter, rng.choice(heights))
                break


def _lay_chip(
    rng: Random, stage: Stage, chip: Chip, place: complex, diameter: float, height: int
) -> None:
    side = round(diameter * _OVERSAMPLING)
    picture, mask = paint.resized(chip.picture, side, side), np.zeros((side, side), np.uint8)
    middle = complex(side - 1, side - 1) / 2
    paint.disc(mask, middle, side / 2 - 1, (255,))
    turn, thickness = cmath.rect(diameter / (side - 1), rng.uniform(0, 6.3)), diameter * 0.085
    if abs(stage.rise) > 0.2:
        rim = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.5, 0.9))
        for level in range(height, 0, -1):
            stage.lay(rim, mask, place - stage.rise * thickness * level, turn, thickness / 2)
    placing = stage.lay(picture, mask, place, turn, thickness * 0.4)
    pose = Pose(middle, 1j * (side - 1))
    stage.mark(placing, chip.described(Mark(Kind.CHIP, DECOY, pose)))


def _bet(rng: Random, art: Artwork, stage: Stage) -> float:
    diameter = paint.log_uniform(rng, 20, 76) if rng.random() < 0.92 else rng.uniform(80, 190)
    scale = diameter / CHIP_DIAMETER
    for _ in range(rng.choice([0, 0, 1, 2])):
        _lay_card(rng, art, stage, Layout.draw(rng), scale, _anywhere(rng), rng.uniform(0, 6.3))
    colours = any_colours(rng, rng.randint(2, 7))
    makes = [draw_chip(rng, art, colour, TRAINING_DESIGNS) for colour in colours]
    chips = rng.choices(makes, k=rng.randint(2, min(round(800 / diameter), 18)))
    scatter_chips(rng, stage, chips, diameter, rng.uniform(0.35, 0.8), 5, [1] * 9 + [2, 3, 4])
    return diameter * 0.6


def _deal(rng: Random, art: Artwork, stage: Stage) -> float:
    """Lay cards alone, in rows and in fans. Gives the height of their indices."""
    layout = Layout.draw(rng)
    index = paint.log_uniform(rng, 15, 54) if rng.random() < 0.95 else rng.uniform(54, 85)
    scale = max(min(index / layout.index_height, 5), 0.6)
    height, backs = CARD_HEIGHT * scale, rng.choice([0, 0, 0, 0.15, 0.15, 0.8])
    for _ in range(rng.randint(2, 3) if height < 170 else rng.randint(1, 2)):
        angle = rng.uniform(0, 6.3) if rng.random() < 0.7 else rng.gauss(0, 0.08)
        centre = _anywhere(rng)
        if height > 130:  # bring a corner into view
            centre += cmath.rect(height, angle) * (0.2 + 0.3j)
        step, spread = rng.choice([(rng.uniform(0.13, 0.5), 0.25), (rng.uniform(0.5, 0.9), 0.03)])
        fan = rng.uniform(0, spread)
        for _ in range(rng.choice([1, 1, 2, 3, 4])):
            _lay_card(
                rng, art, stage, None if rng.random() < backs else layout, scale, centre, angle
            )
            centre += cmath.rect(height, angle) * complex(step, rng.gauss(0, 0.06))
            angle += fan + rng.gauss(0, 0.04)
    if rng.random() < 0.2:
        clutter.lay_holder(rng, stage, _anywhere(rng), scale)
    return layout.index_height * scale


def _close_up(rng: Random, art: Artwork, stage: Stage) -> float:
    """Part of one card, so near that a pip is the size of a chip, and a crown of an index."""
    scale, layout = rng.uniform(4, 10), None if rng.random() < 0.15 else Layout.draw(rng)
    centre = _anywhere(rng) + cmath.rect(rng.uniform(0, 35) * scale, rng.uniform(0, 6.3))
    _lay_card(rng, art, stage, layout, scale, centre, rng.uniform(0, 6.3))
    return 40


def _lay_card(
    rng: Random,
    art: Artwork,
    stage: Stage,
    layout: Layout | None,
    scale: float,
    centre: complex,
    angle: float,
) -> None:
    """Face down if there is no layout."""
    fine = scale * (_OVERSAMPLING if scale < 2.2 else 1.05)
    if layout is None:
        picture = draw_back(rng, art, fine)
        middle = complex(picture.shape[1], len(picture)) / 2
        marks = [Mark(Kind.BACK, PIECES.index("back"), Pose(middle, 1j * len(picture)))]
        marks.append(Mark(Kind.CHIP, DECOY, Pose(middle, 0.4j * len(picture))))
    else:
        card = rng.choice(DECK)
        picture, indices, decoys = draw_face(rng, art, card, layout, fine)
        middle = complex(picture.shape[1], len(picture)) / 2
        marks = [Mark(Kind.INDEX, card, pose, card_centre=middle) for pose in indices]
        marks += [Mark(Kind.INDEX, DECOY, pose) for pose in decoys]
        marks.append(Mark(Kind.BACK, DECOY, Pose(middle, 1j * len(picture))))
    picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.9, 1))
    mask = paint.rounded_box(picture.shape[1], len(picture), rng.uniform(2, 4.5) * fine)
    placing = stage.lay(picture, mask, centre, cmath.rect(scale / fine, angle), scale * 0.5)
    for mark in marks:
        stage.mark(placing, mark)


def _anywhere(rng: Random) -> complex:
    return complex(rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9)) * SIDE
