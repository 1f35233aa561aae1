"""A whole course of Hold'em training: from nothing or a checkpoint, to a strategy file."""

from __future__ import annotations

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, NamedTuple

import numpy as np
from tqdm import tqdm

from baxter_poker.policies.cfr.abstraction import Abstraction
from baxter_poker.policies.cfr.archive import Archive, write_archive
from baxter_poker.training.cfr.clustering import build_abstraction
from baxter_poker.training.cfr.holdem import finished_strategy, holdem
from baxter_poker.training.cfr.trainer import Trainer

SAVE_EVERY_SECONDS = 300
_CHECKPOINT_KIND = "cfr checkpoint"
_ITERATIONS_PER_JOB = 20
"""Between looks at the clock: about a second."""


class Course(NamedTuple):
    out: Path
    checkpoint: Path
    iterations: int
    """In all, counting those that the checkpoint holds."""
    seconds: float = float("inf")
    """Stop early after so long."""
    seed: int = 0
    jobs: int = 1


def train_holdem(course: Course, clock: Callable[[], float] = time.monotonic) -> int:
    """Train, write the strategy, and say how many iterations it has had."""
    trainer, abstraction = _begin(course)
    started = saved = clock()
    try:
        with tqdm(desc="training", total=course.iterations, initial=trainer.iterations) as bar:
            while trainer.iterations < course.iterations and clock() - started < course.seconds:
                batch = min(
                    _ITERATIONS_PER_JOB * course.jobs, course.iterations - trainer.iterations
                )
                trainer.run(batch, course.jobs)
                bar.update(batch)
                if clock() - saved >= SAVE_EVERY_SECONDS:
                    save_checkpoint(course.checkpoint, trainer, abstraction)
                    saved = clock()
    finally:  # Ctrl-C loses nothing
        save_checkpoint(course.checkpoint, trainer, abstraction)
    finished_strategy(trainer, abstraction).save(course.out)
    return trainer.iterations


def _begin(course: Course) -> tuple[Trainer, Abstraction]:
    if course.checkpoint.exists():
        return load_checkpoint(course.checkpoint)
    with ThreadPoolExecutor(course.jobs) as threads:
        abstraction = build_abstraction(course.seed, threads)
    trainer = Trainer(holdem(abstraction), course.seed)
    save_checkpoint(course.checkpoint, trainer, abstraction)
    return trainer, abstraction


def save_checkpoint(path: Path, trainer: Trainer, abstraction: Abstraction) -> None:
    """Keep the trainer's state, so that training can stop and go on."""
    arrays = {
        "seed": np.array(trainer.seed, np.int64),
        "iterations": np.array(trainer.iterations, np.int64),
        "regrets": trainer.regrets,
        "totals": trainer.totals,
    }
    write_archive(path, _CHECKPOINT_KIND, abstraction, arrays, compress=False)


def load_checkpoint(path: Path) -> tuple[Trainer, Abstraction]:
    archive = Archive(path, _CHECKPOINT_KIND)
    abstraction = archive.abstraction()
    seed, iterations = (int(archive.take(name, "i8")) for name in ("seed", "iterations"))
    archive.require(min(seed, iterations) >= 0, "a count is negative")
    trainer = Trainer(holdem(abstraction), seed)
    trainer.iterations = iterations
    trainer.regrets[:] = archive.take("regrets", "f4", *trainer.regrets.shape)
    trainer.totals[:] = archive.take("totals", "f8", *trainer.totals.shape)
    return trainer, abstraction
