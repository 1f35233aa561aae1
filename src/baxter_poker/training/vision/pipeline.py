"""From a folder of artwork to the five ONNX files. Run again, it goes on where it stopped."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from random import Random
from typing import Callable, Iterator, NamedTuple, Sequence

import torch

from baxter_poker.training.vision import counting, finding, inspecting, models, stacking
from baxter_poker.training.vision.fitting import fit, load_checkpoint, save_checkpoint
from baxter_poker.training.vision.paint import Pixels
from baxter_poker.training.vision.scenes import Scene
from baxter_poker.training.vision.shards import stock
from baxter_poker.training.vision.stage import MISTAKE, Mark
from baxter_poker.vision.finder import distinct, find
from baxter_poker.vision.networks import IndexOutput, Network, PieceOutput
from baxter_poker.vision.poses import INDEX_WINDOW, PIECE_WINDOW, Kind
from baxter_poker.vision.pyramid import Pyramid

_LEAST_HEAT = 0.12
_MOST_OF_A_KIND = 4


class Course(NamedTuple):
    build: Callable[[], torch.nn.Module]
    batches: Callable[[Random, Sequence[Scene]], Iterator[tuple[Pixels, ...]]]
    loss: Callable[..., torch.Tensor]
    steps: int


COURSES = {
    "finder": Course(models.Finder, finding.batches, finding.loss, 14_000),
    "index": Course(
        partial(models.inspector, INDEX_WINDOW, IndexOutput.WIDTH, 64),
        inspecting.index_batches,
        inspecting.index_loss,
        9_000,
    ),
    "piece": Course(
        partial(models.inspector, PIECE_WINDOW, PieceOutput.WIDTH, 48),
        inspecting.piece_batches,
        inspecting.piece_loss,
        6_000,
    ),
    "chip": Course(models.ChipInspector, counting.batches, counting.loss, 28_000),
    "stack": Course(models.StackInspector, stacking.batches, stacking.loss, 20_000),
}


class Terms(NamedTuple):
    folder: Path
    effort: float
    """The share of each course's steps that is taken."""
    seed: int
    out_of_time: Callable[[], bool]


def train_cards(count: int, make: Callable[[int], Scene], terms: Terms) -> bool:
    """Train the finder, then the inspectors with its mistakes. Says if it finished."""
    folder, out_of_time = terms.folder, terms.out_of_time
    scenes = stock(folder / "scenes", count, make, out_of_time)
    if out_of_time() or not train_network("finder", scenes, terms):
        return False
    finder = Network(folder / "finder.onnx")
    scenes = stock(
        folder / "mistakes", count, lambda n: _with_mistakes(finder, scenes[n]), out_of_time
    )
    inspectors = "index", "piece"
    return all(not out_of_time() and train_network(name, scenes, terms) for name in inspectors)


def train_chips(count: int, make: Callable[[int], Scene], terms: Terms) -> bool:
    """Train the chip and stack networks with the finder's mistakes. Says if it finished."""
    folder, out_of_time = terms.folder, terms.out_of_time
    finder = Network(folder / "finder.onnx")
    scenes = stock(folder / "chips", count, lambda n: _with_mistakes(finder, make(n)), out_of_time)
    return all(not out_of_time() and train_network(n, scenes, terms) for n in ("chip", "stack"))


def train_network(name: str, scenes: Sequence[Scene], terms: Terms) -> bool:
    """Train one network, and write `name.onnx`. Says if it finished."""
    folder, effort, seed, out_of_time = terms
    course, checkpoint = COURSES[name], folder / f"{name}.npz"
    torch.manual_seed(seed)
    model = course.build()
    first, last = load_checkpoint(checkpoint, model), max(round(course.steps * effort), 1)
    batches = course.batches(Random(f"{seed} {first}"), scenes)
    if first < last:
        print(f"Training the {name} network from step {first}...", file=sys.stderr)
        first = fit(model, batches, course.loss, range(first, last), out_of_time)
        save_checkpoint(checkpoint, model, first)
    example = torch.from_numpy(next(batches)[0][:1]).permute(0, 3, 1, 2)
    models.export(model, example, folder / f"{name}.onnx")
    return first >= last


def _with_mistakes(finder: Network, scene: Scene) -> Scene:
    """Adds the finder's false alarms, which the inspectors most need to learn to refuse."""
    if any(mark.beneath for mark in scene.marks):
        return scene  # what deceives there is known: the chips under a stack's top
    found = list(find(finder, Pyramid(scene.decode()), 1, dict.fromkeys(Kind, _LEAST_HEAT)))
    mistakes = []
    for kind in Kind:
        things = [mark for mark in scene.marks if mark.kind is kind and mark.label >= 0]
        false = (
            candidate
            for candidate in found
            if candidate.kind is kind and not any(mark.is_at(candidate.pose) for mark in things)
        )
        mistakes += [Mark(kind, MISTAKE, c.pose) for c in distinct(false, 0.3)[:_MOST_OF_A_KIND]]
    return scene._replace(marks=scene.marks + mistakes)
