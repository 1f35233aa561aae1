"""The finder's lessons: batches of scenes with their target maps, and the loss."""

from __future__ import annotations

import cmath
import math
from random import Random
from typing import Iterator, Sequence

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from baxter_poker.training.vision.paint import Pixels
from baxter_poker.training.vision.scenes import SIDE, Scene
from baxter_poker.training.vision.stage import Mark
from baxter_poker.vision.networks import FinderOutput, plain_input
from baxter_poker.vision.poses import Kind, Pose

_CROP = 224
_CELLS = _CROP // FinderOutput.STRIDE
_BATCH = 12
_CENTRES = (np.arange(_CELLS) + 0.5) * FinderOutput.STRIDE - 0.5
_GRID = (_CENTRES + 1j * _CENTRES[:, None]).astype(np.complex64)
_SPREAD = {Kind.INDEX: 0.17, Kind.BACK: 0.09, Kind.CHIP: 0.12}


def batches(rng: Random, scenes: Sequence[Scene]) -> Iterator[tuple[Pixels, ...]]:
    while True:
        order = rng.sample(scenes, len(scenes))
        for start in range(0, len(order) - _BATCH + 1, _BATCH):
            views = [_view(rng, scene) for scene in order[start : start + _BATCH]]
            wanted, weights = zip(*(targets(marks) for _, marks in views))
            yield plain_input([image for image, _ in views]), np.stack(wanted), np.stack(weights)


def _view(rng: Random, scene: Scene) -> tuple[Pixels, list[Mark]]:
    """The scene turned by some quarters, cropped and tinted. Never mirrored: ranks are not."""
    quarters, left, top = rng.randrange(4), *(rng.randint(0, SIDE - _CROP) for _ in "xy")
    image = scene.decode()[top : top + _CROP, left : left + _CROP]
    if quarters:
        image = cv2.rotate(image, quarters - 1)
    gain = rng.uniform(0.8, 1.3)
    image = cv2.transform(image, np.diag([gain * rng.uniform(0.93, 1.07) for _ in "bgr"]))
    turn, middle = 1j**quarters, complex(_CROP - 1, _CROP - 1) / 2

    def moved(point: complex) -> complex:
        return (point - complex(left, top) - middle) * turn + middle

    return image, [
        mark._replace(
            pose=Pose(moved(mark.pose.centre), mark.pose.down * turn),
            card_centre=moved(mark.card_centre),
        )
        for mark in scene.marks
        if mark.label >= 0
    ]


def targets(marks: Sequence[Mark]) -> tuple[Pixels, Pixels]:
    """What each cell should say, and how much each of those numbers matters."""
    out = FinderOutput
    wanted = np.zeros((_CELLS, _CELLS, out.WIDTH), np.float32)
    weights = np.zeros_like(wanted)
    weights[..., out.HEAT] = 1
    for mark in marks:
        least, usual, most = out.SIZES[mark.kind]
        size, chip = mark.pose.size, mark.kind is Kind.CHIP
        if mark.visible < 0.25 or size > 1.6 * most:
            continue
        offset = (mark.pose.centre - _GRID) / out.STRIDE
        distance, spread = abs(offset) ** 2, max(_SPREAD[mark.kind] * size / out.STRIDE, 0.55)
        heat = np.exp((distance.min() - distance) / (2 * spread**2))
        clear = mark.visible >= (0.4 if chip else 0.65) and distance.min() < 0.6
        if not (clear and least <= size <= most):
            excused = (distance < (2 * spread + 0.5) ** 2) & (wanted[..., mark.kind] < 0.3)
            weights[..., mark.kind][excused] = 0
            continue
        np.maximum(wanted[..., mark.kind], heat, out=wanted[..., mark.kind])
        cells = (heat > 0.2) & (heat >= wanted[..., out.HEAT].max(axis=2))
        numbers, matters = _description(mark, usual)
        wanted[cells, out.GROWTH :] = numbers
        wanted[cells, out.OFFSET] = offset[cells].view(np.float32).reshape(-1, 2)
        weights[cells, out.HEAT.stop :] = np.outer(
            heat[cells] / heat[cells].sum(), [1, 1, *matters]
        )
        weights[cells, mark.kind] = 1
    return wanted, weights


def _description(mark: Mark, usual_size: float) -> tuple[list[float], list[float]]:
    """The channels from `GROWTH` on, and their weights."""
    size, index, back = mark.pose.size, mark.kind is Kind.INDEX, mark.kind is Kind.BACK
    on_a_card = index and cmath.isfinite(mark.card_centre)
    to_card = (mark.card_centre - mark.pose.centre) / size if on_a_card else 0j
    down = mark.pose.down / size
    pairs = [part for pair in (down, down**2, to_card) for part in (pair.real, pair.imag)]
    matters = [1, 2 * index, 2 * index, back, back, on_a_card / 2, on_a_card / 2]
    return [2 * math.log(size / usual_size), *pairs], matters


def loss(output: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    output, heat = output.permute(0, 2, 3, 1), FinderOutput.HEAT
    logits, truth = output[..., heat], wanted[..., heat]
    # Focal: the many cells that are already right count for little.
    focus = (logits.sigmoid() - truth).square() * weights[..., heat] * (1 + truth)
    found = focus * functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    errors = functional.smooth_l1_loss(output, wanted, reduction="none", beta=0.1) * weights
    return (found.sum() + 0.4 * errors[..., heat.stop :].sum()) / (4 * len(output))
