"""The two inspectors' lessons: upright crops, slightly off as the finder's are, and the losses."""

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
from baxter_poker.training.vision.stage import DECOY, MISTAKE, Mark
from baxter_poker.vision.networks import IndexOutput, PieceOutput, levelled_input, plain_input
from baxter_poker.vision.poses import INDEX_WINDOW, PIECE_WINDOW, Kind, Pose, Window
from baxter_poker.vision.pyramid import Pyramid

_BATCH = 128
_SHUFFLED = 8 * _BATCH
_IGNORED = -100
"""PyTorch's label for a class that is not to be learned from."""


class Crop(NamedTuple):
    image: Pixels
    step: Sequence[float]
    label: int
    real: float
    body: Sequence[float]


def index_batches(rng: Random, scenes: Sequence[Scene]) -> Iterator[tuple[Pixels, ...]]:
    for crops in _batches(rng, scenes, INDEX_WINDOW, {Kind.INDEX}):
        images, steps, labels, reals, _ = zip(*crops)
        yield levelled_input(images), _floats(steps), np.array(labels), _floats(reals)


def piece_batches(rng: Random, scenes: Sequence[Scene]) -> Iterator[tuple[Pixels, ...]]:
    for crops in _batches(rng, scenes, PIECE_WINDOW, {Kind.BACK, Kind.CHIP}):
        images, steps, labels, _, bodies = zip(*crops)
        classes = np.maximum(labels, 0)
        yield plain_input(images), _floats(steps), classes, _floats(bodies) / 255


def _floats(numbers: Sequence[object]) -> Pixels:
    return np.array(numbers, np.float32)


def _batches(
    rng: Random, scenes: Sequence[Scene], window: Window, kinds: set[Kind]
) -> Iterator[list[Crop]]:
    waiting: list[Crop] = []
    while True:
        for scene in rng.sample(scenes, len(scenes)):
            marks = [mark for mark in scene.marks if mark.kind in kinds]
            if any(mark.label != DECOY for mark in marks) or rng.random() < 0.25:
                waiting += _crops(rng, scene.decode(), marks, window, min(kinds))
            if len(waiting) >= _SHUFFLED:
                rng.shuffle(waiting)
                yield waiting[:_BATCH]
                del waiting[:_BATCH]


def _crops(
    rng: Random, image: Pixels, marks: list[Mark], window: Window, kind: Kind
) -> Iterator[Crop]:
    gain = rng.uniform(0.85, 1.2)
    tint = np.diag([gain * rng.uniform(0.95, 1.05) for _ in "bgr"])
    pyramid = Pyramid(np.asarray(cv2.transform(image, tint)))

    def cut(pose: Pose) -> Pixels:
        return pyramid.crops(window, [pose])[0]

    things = [mark for mark in marks if mark.label >= 0 and mark.visible > 0.2]
    for mark in things:
        chip = mark.kind is Kind.CHIP
        if mark.visible < (0.35 if chip else 0.55) or mark.pose.size < 11:
            continue
        truth = _any_way_up(rng, mark)
        pose = _jittered(rng, truth, 0.6 if chip else 1)
        step = pose.step_to(truth)
        yield Crop(cut(pose), (*step[:3], 0 if chip else step[3]), mark.label, 1, mark.body)
    for pose in _wrong_poses(rng, marks, kind):
        if not any(thing.is_at(pose) for thing in things):
            yield Crop(cut(pose), (0, 0, 0, 0), _IGNORED, 0, (0, 0, 0))


def _any_way_up(rng: Random, mark: Mark) -> Pose:
    turn = {Kind.INDEX: 0, Kind.BACK: rng.choice([0, math.pi]), Kind.CHIP: rng.uniform(0, 6.3)}
    return mark.pose.moved((0, 0, 0, turn[mark.kind]))


def _jittered(rng: Random, pose: Pose, amount: float) -> Pose:
    amount *= rng.choice([0.4, 0.8, 1.6])
    return pose.moved([rng.gauss(0, amount * spread) for spread in (0.06, 0.06, 0.1, 0.14)])


def _wrong_poses(rng: Random, marks: list[Mark], kind: Kind) -> Iterator[Pose]:
    """Decoys, covered things, things seen the wrong way, and anywhere at all."""
    for mark in marks:
        if mark.label < 0:
            if mark.label == MISTAKE or rng.random() < 0.1:
                yield _jittered(rng, mark.pose, 0.7)
        elif mark.visible <= 0.2:
            if rng.random() < (0.5 if mark.visible else 0.15):
                yield _jittered(rng, mark.pose, 0.7)
        elif rng.random() < 0.15:
            if mark.kind is Kind.INDEX:  # above all, a 6 must not be read as a 9
                turn = rng.choice([math.pi, math.pi, rng.uniform(1, 5.3)])
                yield _jittered(rng, mark.pose.moved((0, rng.uniform(-0.5, 0.1), 0, turn)), 1)
            else:
                shift = cmath.rect(rng.uniform(0, 0.7), rng.uniform(0, 6.3))
                yield mark.pose.moved((shift.real, shift.imag, rng.uniform(-0.9, 0.2), 0))
    if rng.random() < 0.2:
        size = paint.log_uniform(rng, 9, 60 if kind is Kind.INDEX else 120)
        yield Pose(
            complex(rng.random(), rng.random()) * SIDE, cmath.rect(size, rng.uniform(0, 6.3))
        )


def index_loss(output: Tensor, steps: Tensor, cards: Tensor, real: Tensor) -> Tensor:
    out = IndexOutput
    ranks, suits = (cards // 4).where(cards >= 0, _IGNORED), (cards % 4).where(cards >= 0, _IGNORED)
    return (
        functional.cross_entropy(output[:, out.RANK], ranks, label_smoothing=0.005)
        + functional.cross_entropy(output[:, out.SUIT], suits, label_smoothing=0.005)
        + functional.binary_cross_entropy_with_logits(output[:, out.REAL], real) * 1.5
        + _error(output[:, out.STEP], 10 * steps, real) * 0.6
        + (_certainty(output[:, out.RANK]) * (1 - real)).mean() * 0.15
    )


def _certainty(logits: Tensor) -> Tensor:
    """Zero when no class is preferred, as none should be for what is not an index."""
    return logits.logsumexp(dim=1) - logits.mean(dim=1) - math.log(logits.shape[1])


def piece_loss(output: Tensor, steps: Tensor, classes: Tensor, bodies: Tensor) -> Tensor:
    out = PieceOutput
    return (
        functional.cross_entropy(output[:, out.CLASS], classes, label_smoothing=0.005)
        + _error(output[:, out.STEP], 10 * steps, classes > 0)
        + _error(4 * output[:, out.BODY], 4 * bodies, classes > 1) * 0.4
    )


def _error(output: Tensor, wanted: Tensor, counts: Tensor) -> Tensor:
    errors = functional.smooth_l1_loss(output, wanted, reduction="none", beta=0.3)
    return (errors.mean(dim=1) * counts).mean()
