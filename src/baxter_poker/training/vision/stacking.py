"""The stack network's lessons: unrolled sides with the truth about each row, and the loss."""

from __future__ import annotations

import cmath
import math
from random import Random
from typing import Iterator, Sequence

import numpy as np
from torch import Tensor
from torch.nn import functional

from baxter_poker.training.vision.counting import relit
from baxter_poker.training.vision.paint import Pixels
from baxter_poker.training.vision.scenes import Scene
from baxter_poker.training.vision.stage import Mark
from baxter_poker.vision.networks import StackOutput, plain_input
from baxter_poker.vision.sides import ROWS_ABOVE, ROWS_PER_CHIP, Side

_BATCH = 32
_SHUFFLED = 12 * _BATCH
_ROWS = (32, 56, 104)
"""A side is cut to the first of these that holds it, since most stacks are low."""
_LOOKS = 3
_LOOSE_SCENES = 0.15
"""The share that are used of those with no stack: a neighbour in a huddle is no side."""
_COLOUR, _WITHIN = StackOutput.COLOUR.start, StackOutput.COLOUR.start + 1
"""After the numbers that the network gives: the colour's number, and whether a chip is there."""


def batches(rng: Random, scenes: Sequence[Scene]) -> Iterator[tuple[Pixels, ...]]:
    waiting: dict[int, list[tuple[Pixels, Pixels]]] = {rows: [] for rows in _ROWS}
    while True:
        for scene in rng.sample(scenes, len(scenes)):
            if not any(mark.beneath for mark in scene.marks) and rng.random() > _LOOSE_SCENES:
                continue
            for image, wanted in _examples(rng, scene):
                queue = waiting[len(image)]
                queue.insert(rng.randint(0, len(queue)), (image, wanted))
                if len(queue) >= _SHUFFLED:
                    images, truths = zip(*(queue.pop() for _ in range(_BATCH)))
                    yield plain_input(images), np.stack(truths)


def targets(side: Side, stack: Sequence[Mark], rows: int) -> Pixels:
    """What each row should say. `stack` is from the top down."""
    frame, last = side.rim, stack[-1]
    middles = np.array([frame.offset_of(mark.pose.centre) for mark in stack])
    fronts = np.array([_reach(side, mark) for mark in stack]) + middles.real
    foot = fronts[-1] + max(frame.offset_of(frame.centre + last.drop).real, 1e-3)
    seams = np.maximum.accumulate([*fronts, foot]) - 1
    depths, row = side.depths(rows), side.pitch / ROWS_PER_CHIP
    level = np.interp(depths, seams, np.arange(len(seams)))
    chip = level.astype(int).clip(0, len(stack) - 1)
    out, wanted = StackOutput, np.zeros((rows, _WITHIN + 1), np.float32)
    wanted[:, out.INSIDE] = ((seams[-1] - depths) / row + 0.5).clip(0, 1)
    wanted[:, out.PHASE] = np.exp(2j * np.pi * level).view(float).reshape(-1, 2)
    wanted[:, out.PITCH] = 5 * math.log(max((seams[-1] - seams[0]) / len(stack) / side.pitch, 0.3))
    wanted[:, out.ASIDE] = 5 * middles.imag[chip]
    wanted[:, out.BODY] = np.array([mark.body for mark in stack])[chip] / 255
    wanted[:, _COLOUR] = np.array([mark.colour for mark in stack])[chip]
    wanted[:, _WITHIN] = (seams[0] <= depths) & (depths <= seams[-1])
    return wanted


def _reach(side: Side, mark: Mark) -> float:
    """How far down the side a chip's rim goes from its own centre."""
    rim, frame = mark.rim, side.rim
    axes = rim.radius + rim.squash, 1j * (rim.radius - rim.squash)
    return math.hypot(*(frame.offset_of(frame.centre + axis).real for axis in axes))


def _examples(rng: Random, scene: Scene) -> Iterator[tuple[Pixels, Pixels]]:
    pyramid = relit(rng, scene)
    for first, top in enumerate(scene.marks):
        stack = scene.marks[first : first + top.beneath + 1]
        if top.label < 0 or top.above or top.visible < 0.4 or min(m.edge for m in stack) < 0.25:
            continue
        if top.beneath and abs(top.drop) < 1:
            continue
        for _ in range(_LOOKS if top.beneath else 1):
            amount = rng.choice([0.3, 0.5, 1])
            rim = top.rim.moved(
                [rng.gauss(0, amount * s) for s in (0.05, 0.05, 0.04, 0.025, 0.025)]
            )
            down = stack[-1].pose.centre + stack[-1].drop - top.pose.centre
            astray = 0.14 * amount if top.beneath else rng.choice([0.1, 1.5])
            side = Side.under(rim, down * cmath.exp(1j * rng.gauss(0, astray)))
            depth = side.rim.offset_of(rim.centre + down).real / side.pitch
            needed = ROWS_ABOVE + ROWS_PER_CHIP * depth + rng.uniform(0, rng.choice([14, 14, 40]))
            rows = next((rows for rows in _ROWS if rows >= needed), _ROWS[-1])
            picture, wanted = side.unrolled(pyramid, rows), targets(side, stack, rows)
            way = rng.choice([1, -1])
            wanted[:, StackOutput.ASIDE] *= way
            yield picture[:, ::way], wanted


def loss(output: Tensor, wanted: Tensor) -> Tensor:
    out, within = StackOutput, wanted[..., _WITHIN]
    inside = functional.binary_cross_entropy_with_logits(
        output[..., out.INSIDE], wanted[..., out.INSIDE]
    )
    errors = output[..., :_COLOUR] - wanted[..., :_COLOUR]
    colour = functional.cross_entropy(
        output[..., out.COLOUR].transpose(1, 2), wanted[..., _COLOUR].long(), reduction="none"
    )
    described = (
        errors[..., out.PHASE].square().sum(dim=2)
        + 0.5 * errors[..., out.PITCH].abs()
        + 0.4 * errors[..., out.ASIDE].abs()
        + errors[..., out.BODY].abs().mean(dim=2)
        + 0.7 * colour
    )
    return 8 * inside + (within * described).sum() / within.sum()
