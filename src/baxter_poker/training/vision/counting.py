"""The chip network's lessons: rims that are on a chip, nearly on one, or on none, and the loss."""

from __future__ import annotations

import cmath
import math
from random import Random
from typing import Iterator, NamedTuple, Sequence

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from baxter_poker.training.vision import paint
from baxter_poker.training.vision.paint import Pixels
from baxter_poker.training.vision.scenes import SIDE, Scene
from baxter_poker.training.vision.stage import MISTAKE, Mark
from baxter_poker.vision.light import gains
from baxter_poker.vision.networks import ChipOutput, plain_input
from baxter_poker.vision.poses import Kind
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import Rim, unrolled

_BATCH = 128
_SHUFFLED = 32 * _BATCH
_CLEAR_EDGE = 2
"""In pixels."""
_NO_CHIP = -100
"""PyTorch's label for a class that is not to be learned from."""


class Answer(NamedTuple):
    step: Sequence[float] = (0,) * 5
    colour: int = _NO_CHIP
    body: Sequence[float] = (0, 0, 0)
    down: Sequence[float] = (0, 0)
    stacked: bool = False


def batches(rng: Random, scenes: Sequence[Scene]) -> Iterator[tuple[Pixels, ...]]:
    waiting: list[tuple[Pixels, Answer]] = []
    while True:
        for scene in rng.sample(scenes, len(scenes)):
            waiting += _examples(rng, scene)
            if len(waiting) < _SHUFFLED:
                continue
            rng.shuffle(waiting)
            while len(waiting) >= _BATCH:
                images, answers = zip(*(waiting.pop() for _ in range(_BATCH)))
                steps, colours, bodies, downs, stacked = zip(*answers)
                yield (
                    plain_input(images),
                    np.array(steps, np.float32),
                    np.array(colours),
                    np.array(bodies, np.float32) / 255,
                    np.array(downs, np.float32),
                    np.array(stacked, np.float32),
                )


def answer(rim: Rim, chips: Sequence[Mark]) -> Answer | None:
    """What should be said of a rim. None where it is too near a chip to be called wrong."""
    reach = 1.2 * abs(rim.radius)
    near = [c for c in chips if abs(c.pose.centre - rim.centre) < reach and c.visible > 0.08]
    for chip in sorted(near, key=lambda chip: abs(rim.offset_of(chip.pose.centre))):
        step = rim.step_to(chip.rim)
        shift, growth = math.hypot(*step[:2]), abs(step[2])
        growth = min(growth, abs(math.log(chip.pose.size / rim.pose.size)))
        if shift < 0.5 and growth < 0.35 and chip.visible >= 0.2:
            return Answer(step, chip.colour, chip.body, _down(rim, chip), chip.beneath > 0)
        if shift < 0.62 and growth < 0.42:
            return None
    return Answer()


def _down(rim: Rim, chip: Mark) -> tuple[float, float]:
    if not chip.drop:
        return 0, 0
    way = rim.offset_of(rim.centre + chip.drop)
    way *= min(abs(chip.drop) * (1 + chip.beneath) / _CLEAR_EDGE, 1) / abs(way)
    return way.real, way.imag


def relit(rng: Random, scene: Scene) -> Pyramid:
    """Mostly balanced, as the reader has it; but a lamp in the picture can prevent that."""
    picture, gain = scene.decode(), rng.uniform(0.85, 1.15)
    balance = gains(picture) if rng.random() < 0.8 else (1, 1, 1)
    tint = np.diag([part * gain * rng.uniform(0.96, 1.04) for part in balance])
    return Pyramid(np.asarray(cv2.transform(picture, tint)))


def _examples(rng: Random, scene: Scene) -> list[tuple[Pixels, Answer]]:
    marks = [mark for mark in scene.marks if mark.kind is Kind.CHIP]
    chips = [mark for mark in marks if mark.label >= 0 and not mark.above]
    rims = (rim.turned(rng.uniform(0, 6.3)) for rim in _rims(rng, marks))
    asked = [(rim, said) for rim in rims if (said := answer(rim, chips)) is not None]
    if not asked:
        return []
    pyramid = relit(rng, scene)
    return list(zip(unrolled(pyramid, [rim for rim, _ in asked]), (said for _, said in asked)))


def _rims(rng: Random, marks: Sequence[Mark]) -> Iterator[Rim]:
    """Most of all chips that are partly covered, the gaps among them, and false alarms."""
    for mark in marks:
        if mark.above and rng.random() > (0.06 if mark.beneath else 0.3):
            continue
        rim, covered = mark.rim, mark.visible < 0.85
        if mark.label < 0 or mark.above:
            if mark.above or rng.random() < (0.8 if mark.label == MISTAKE else 0.5):
                yield _jittered(rng, rim)
            continue
        for _ in range(2 if mark.beneath else 1):
            yield _jittered(rng, rim)
        if rng.random() < (0.35 if covered else 0.08):
            shift = cmath.rect(rng.uniform(0.2, 1.5), rng.uniform(0, 6.3))
            yield rim.moved((shift.real, shift.imag, rng.gauss(0, 0.08), 0, 0))
        if rng.random() < (0.7 if mark.beneath else 0.12):  # a spot on its face or its side
            spot = rim.at(cmath.rect(rng.random(), rng.uniform(0, 6.3)))
            spot += mark.drop * mark.beneath * rng.random()
            yield _jittered(rng, Rim(spot, max(abs(rim.radius) * rng.uniform(0.2, 0.7), 7)))
        if rng.random() < 0.05:  # its inlay, or the huddle that it is in
            yield _jittered(rng, rim.moved((0, 0, rng.choice([-0.8, -0.55, 0.6]), 0, 0)))
    if rng.random() < 0.3:
        yield Rim(complex(rng.random(), rng.random()) * SIDE, paint.log_uniform(rng, 9, 60))


def _jittered(rng: Random, rim: Rim) -> Rim:
    """As the finder gives it, which is mostly too round, or as an earlier look leaves it."""
    if rng.random() < 0.3:
        flat = abs(rim.squash) > 0.3 * abs(rim.radius)
        squash = rim.squash * (rng.uniform(0, 0.8) if flat else rng.choice([0, 0, 0, 1.6]))
        radius = abs(rim.radius) + (abs(rim.squash) - abs(squash)) * rng.random()
        rim, amount = Rim(rim.centre, radius, squash), rng.choice([1, 1.7])
    else:
        amount = rng.choice([0.25, 0.5, 1])
    return rim.moved([rng.gauss(0, amount * spread) for spread in (0.1, 0.1, 0.1, 0.04, 0.04)])


def loss(
    output: Tensor, steps: Tensor, colours: Tensor, bodies: Tensor, downs: Tensor, stacked: Tensor
) -> Tensor:
    out, real = ChipOutput, (colours >= 0).float()
    step = functional.smooth_l1_loss(output[:, out.STEP], 10 * steps, reduction="none", beta=0.3)
    body = functional.smooth_l1_loss(output[:, out.BODY], bodies, reduction="none", beta=0.08)
    colour = functional.cross_entropy(
        output[:, out.COLOUR], colours, reduction="none", label_smoothing=0.003
    )
    there = functional.binary_cross_entropy_with_logits(output[:, out.REAL], real)
    down = functional.smooth_l1_loss(output[:, out.DOWN], downs, reduction="none", beta=0.2)
    stack = functional.binary_cross_entropy_with_logits(
        output[:, out.STACKED], stacked, reduction="none"
    )
    described = colour + 0.8 * step.mean(dim=1) + 2 * body.mean(dim=1)
    described += stack + (0.3 + 1.5 * stacked) * down.mean(dim=1)
    return 2 * there + (real * described).mean()
