"""The reader against drawn scenes of chips, whose designs and tables it was not trained on."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Iterator, NamedTuple

from baxter_poker.training.vision import paint
from baxter_poker.training.vision.artwork import plain_artwork
from baxter_poker.training.vision.camera import photograph
from baxter_poker.training.vision.chips import UNSEEN_DESIGNS, draw_chip
from baxter_poker.training.vision.scenes import Scene, scatter_chips
from baxter_poker.training.vision.stage import Stage
from baxter_poker.training.vision.tables import UNSEEN_SURFACES
from baxter_poker.vision.networks import PIECES, USUAL_COLOURS
from baxter_poker.vision.sighting import Image, Reader

_SIDE = 480
_MOST_CHIPS = 12


class ChipScore(NamedTuple):
    scenes: int
    exact: int
    """Scenes in which the count of every colour was right."""
    right_total: int
    """Scenes in which the number of chips was right, whatever their colours."""
    chips: int


def chip_scenes(rng: Random) -> Iterator[tuple[Image, dict[str, int]]]:
    """Up to twelve chips, 30 to 90 pixels across, apart, touching or up to half a chip over."""
    art = plain_artwork()
    while True:
        stage = Stage(rng, rng.choice(UNSEEN_SURFACES)(rng, art, _SIDE), flattest=0.7)
        makes = [draw_chip(rng, art, colour, UNSEEN_DESIGNS) for colour in USUAL_COLOURS]
        chips = rng.choices(makes, k=rng.randint(1, _MOST_CHIPS))
        diameter = paint.log_uniform(rng, 30, 90)
        scatter_chips(rng, stage, chips, diameter, closest=0.5, margin=0.8 * diameter)
        scene = Scene(
            photograph(rng, stage.picture, 0.6 * diameter, true_colour=True), stage.marks()
        )
        yield scene.decode(), Counter(PIECES[mark.label] for mark in scene.marks)


def score_chips(reader: Reader, rng: Random, scenes: int) -> ChipScore:
    exact = right_total = chips = 0
    for _, (image, truth) in zip(range(scenes), chip_scenes(rng)):
        counts = reader.read(image).chip_counts
        exact += counts == truth
        right_total += sum(counts.values()) == sum(truth.values())
        chips += sum(truth.values())
    return ChipScore(scenes, exact, right_total, chips)
