"""The reader against chips: in drawn scenes unlike those it was trained on, and in photographs."""

from __future__ import annotations

import math
import re
from collections import Counter
from itertools import cycle, islice
from random import Random
from typing import Callable, Iterable, Iterator, NamedTuple, Sequence

from baxter_poker.errors import InputError
from baxter_poker.experiments.card_photographs import Photograph
from baxter_poker.training.vision import clutter, paint
from baxter_poker.training.vision.artwork import Artwork, plain_artwork
from baxter_poker.training.vision.camera import photograph
from baxter_poker.training.vision.chips import UNSEEN_DESIGNS, Chip, any_colours, draw_chip
from baxter_poker.training.vision.scenes import Scene, any_stack, scatter_chips
from baxter_poker.training.vision.solids import View
from baxter_poker.training.vision.stacks import Tabletop
from baxter_poker.training.vision.stage import Mark, Stage
from baxter_poker.training.vision.tables import UNSEEN_SURFACES
from baxter_poker.vision.images import load_image
from baxter_poker.vision.networks import CHIP_COLOURS
from baxter_poker.vision.sighting import Image

_SIDE = 480
_MOST_CHIPS = 12
_COLOURS = 5
_AT_20_DEGREES = 0.49
"""A rim's squash."""


class Trial(NamedTuple):
    kind: str
    image: Image
    colours: Sequence[str]
    """Those of the set, of which some may be in view."""
    truth: dict[str, int]


class ChipScore(NamedTuple):
    scenes: int = 0
    exact: int = 0
    """Scenes in which the count of every colour was right."""
    right_total: int = 0
    """Scenes in which the number of chips was right, whatever their colours."""
    chips: int = 0

    def plus(self, other: ChipScore) -> ChipScore:
        return ChipScore(*map(sum, zip(self, other)))


def score_chips(
    count: Callable[[Image, Sequence[str]], dict[str, int]], trials: Iterable[Trial]
) -> dict[str, ChipScore]:
    """For each kind of trial."""
    scores: dict[str, ChipScore] = {}
    for kind, image, colours, truth in trials:
        counts, chips = count(image, colours), sum(truth.values())
        score = ChipScore(1, counts == truth, sum(counts.values()) == chips, chips)
        scores[kind] = scores.get(kind, ChipScore()).plus(score)
    return scores


def photographed_trials(photographs: Sequence[Photograph]) -> Iterator[Trial]:
    """The pictures of one folder are taken to be of one set of chips."""
    truths = [_counts(photo) for photo in photographs]
    for photo, truth in zip(photographs, truths):
        beside = (t for p, t in zip(photographs, truths) if p.path.parent == photo.path.parent)
        colours = sorted(set().union(*beside))
        yield Trial("chips" if truth else "none", load_image(photo.path), colours, truth)


def _counts(photo: Photograph) -> dict[str, int]:
    if not re.fullmatch(r"(\w+=[1-9]\d{0,5}\s*)*", photo.chips):
        raise InputError(f"{photo.path} has chips {photo.chips!r}; write them as red=2 blue=1")
    return {name.lower(): int(n) for name, n in re.findall(r"(\w+)=(\d+)", photo.chips)}


def drawn_trials(rng: Random, scenes: int) -> Iterator[Trial]:
    """So many with chips, half of them with stacks, and half as many again with none."""
    art, draw = plain_artwork(), {"loose": _loose, "stacks": _stacks, "none": _no_chips}
    for kind in islice(cycle(draw), scenes + scenes // 2):
        colours = list(dict.fromkeys(any_colours(rng, 50)))[:_COLOURS]
        makes = [draw_chip(rng, art, colour, UNSEEN_DESIGNS) for colour in colours]
        stage = Stage(rng, rng.choice(UNSEEN_SURFACES)(rng, art, _SIDE), flattest=0.7)
        picture, marks, detail = draw[kind](rng, art, stage, makes)
        image = Scene(photograph(rng, picture, detail, true_colour=True), marks).decode()
        truth = Counter(CHIP_COLOURS[mark.colour] for mark in marks if mark.label >= 0)
        yield Trial(kind, image, colours, truth)


def _loose(
    rng: Random, art: Artwork, stage: Stage, makes: Sequence[Chip]
) -> tuple[Image, list[Mark], float]:
    """Up to twelve chips, 30 to 90 pixels across, apart, touching or up to half a chip over."""
    diameter = paint.log_uniform(rng, 30, 90)
    chips = rng.choices(makes, k=rng.randint(1, _MOST_CHIPS))
    scatter_chips(rng, stage, chips, diameter, closest=0.5, margin=0.8 * diameter)
    return stage.picture, stage.marks(), 0.6 * diameter


def _stacks(
    rng: Random, art: Artwork, stage: Stage, makes: Sequence[Chip]
) -> tuple[Image, list[Mark], float]:
    """Up to four stacks of 2 to 10 and three loose chips, each at least 50 pixels across and
    seen from at least 20 degrees up. Half of each top, and of each stacked chip's edge, shows."""
    while True:
        diameter, elevation = paint.log_uniform(rng, 55, 110), math.radians(rng.uniform(24, 60))
        view = View(rng, _SIDE, diameter, elevation, rng.gauss(0, 0.1))
        table = Tabletop(rng, stage.picture, view, diameter)
        for _ in range(rng.randint(1, 4)):
            table.stack(any_stack(rng, makes, rng.randint(2, 10)), 0.8 * diameter)
        for chip in rng.choices(makes, k=rng.randint(0, 3)):
            table.stack([chip], 0.8 * diameter)
        picture, marks = table.finish()
        shown = (mark.edge if mark.above else mark.visible for mark in marks)
        in_range = all(m.pose.size >= 50 and abs(m.squash) <= _AT_20_DEGREES for m in marks)
        if any(mark.above for mark in marks) and min(shown) >= 0.5 and in_range:
            return picture, marks, 22


def _no_chips(
    rng: Random, art: Artwork, stage: Stage, makes: Sequence[Chip]
) -> tuple[Image, list[Mark], float]:
    """Print, keys, cables, and up to three coins, buttons, lids or cups."""
    for _ in range(rng.randint(0, 4)):
        clutter.lay_clutter(rng, art, stage)
    diameter, elevation = paint.log_uniform(rng, 30, 90), math.radians(rng.uniform(30, 90))
    table = Tabletop(rng, stage.picture, View(rng, _SIDE, diameter, elevation, 0), diameter)
    for _ in range(rng.randint(0, 3)):
        table.stand_something_round(art)
    return (*table.finish(), 22)
