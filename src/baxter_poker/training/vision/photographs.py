"""Real photographs as scenes. Their labels name the cards; an earlier reader finds the corners.

What they teach above all is what is not an index or a chip: real courts, carpets and wood grain.
"""

from __future__ import annotations

import cmath
from pathlib import Path
from random import Random
from statistics import median
from typing import Callable, Collection, NamedTuple, Sequence

import numpy as np

from baxter_poker.holdem.cards import Card
from baxter_poker.training.vision import paint
from baxter_poker.training.vision.artwork import Artwork
from baxter_poker.training.vision.camera import photograph
from baxter_poker.training.vision.scenes import SIDE, Scene, draw_chip_scene, draw_scene
from baxter_poker.training.vision.stage import Mark, Stage
from baxter_poker.training.vision.tables import TRAINING_SURFACES
from baxter_poker.vision.finder import find, halvings
from baxter_poker.vision.indices import read_indices
from baxter_poker.vision.networks import Network
from baxter_poker.vision.poses import Kind
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.sighting import Image

_DOUBTFUL = 0.5
"""As `Mark.visible`, this is taught neither as an index nor as something else."""
_SEARCH_SIDE = 800
_SHARE_OF_SCENES = 0.13


class Annotated(NamedTuple):
    pyramid: Pyramid
    marks: list[Mark]


class Annotator:
    def __init__(self, models: Path) -> None:
        self._finder, self._index = Network(models / "finder.onnx"), Network(models / "index.onnx")

    def annotate(self, image: Image, cards: Collection[Card]) -> Annotated | None:
        """None unless every card is found. The picture must hold no chips and no backs."""
        pyramid = Pyramid(image)
        scales = halvings(pyramid, _SEARCH_SIDE / max(image.shape)) if cards else []
        found = (thing for scale in scales for thing in find(self._finder, pyramid, scale))
        indices = read_indices(self._index, pyramid, [f for f in found if f.kind is Kind.INDEX])
        marks = []
        for index in indices:
            card = int(index.cards.argmax())
            if index.real > 0.5 and (card in cards or index.candidate.confidence > 0.6):
                visible = 1 if card in cards and index.confidence > 0.95 else _DOUBTFUL
                marks.append(Mark(Kind.INDEX, card, index.pose, visible, cmath.nan))
        certain = [mark for mark in marks if mark.visible == 1]
        if {mark.label for mark in certain} != set(cards):
            return None
        usual = median(mark.pose.size for mark in certain) if certain else 1
        return Annotated(pyramid, [mark for mark in marks if 0.6 < mark.pose.size / usual < 1.6])


def scene_maker(
    art: Artwork, photographs: Sequence[Annotated], seed: int
) -> Callable[[int], Scene]:
    """Makes scenes by number. Photographs without cards also serve as tables."""
    bare = [photo.pyramid.resized(1) for photo in photographs if not photo.marks]
    art = art._replace(photographs=art.photographs + bare)

    def make(number: int) -> Scene:
        rng = Random(f"{seed} {number}")
        if photographs and rng.random() < _SHARE_OF_SCENES:
            return photographed_scene(rng, art, rng.choice(photographs))
        return draw_scene(rng, art)

    return make


def chip_scene_maker(art: Artwork, tables: Sequence[Image], seed: int) -> Callable[[int], Scene]:
    """Chips are laid on the photographs, so that looking real does not speak against a chip."""
    art = art._replace(photographs=[*art.photographs * (1 + len(tables) // 40), *tables])
    return lambda number: draw_chip_scene(Random(f"chips {seed} {number}"), art)


def photographed_scene(rng: Random, art: Artwork, source: Annotated) -> Scene:
    """A part of the photograph, at another size and angle and in other light."""
    pyramid, marks = source
    focus = complex(rng.random() * pyramid.width, rng.random() * pyramid.height)
    scale = paint.log_uniform(rng, 0.4, 2)
    if marks:
        corner = rng.choice(marks).pose
        scale = min(paint.log_uniform(rng, 15, 100) / corner.size, 2.5)
        if rng.random() < 0.7:
            focus = corner.at(complex(rng.uniform(0, 1.6), rng.uniform(0, 2.2)))
    shrink = 0.5 ** max(int(-np.log2(scale)), 0)
    picture = pyramid.resized(shrink)
    turn = cmath.rect(scale / shrink, rng.uniform(0, 6.3))
    middle = complex(picture.shape[1], len(picture)) / 2
    stage = Stage(rng, rng.choice(TRAINING_SURFACES)(rng, art, SIDE), flattest=0.6)
    centre = complex(SIDE, SIDE) / 2 + (middle - focus * shrink) * turn
    placing = stage.lay(picture, np.full(picture.shape[:2], 255, np.uint8), centre, turn)
    for mark in marks:
        stage.mark(placing, mark._replace(pose=mark.pose.scaled(shrink)))
    return Scene(photograph(rng, stage.picture, 8, true_colour=True), stage.marks())
