"""A whole course of Hold'em training: from nothing or a checkpoint, to a strategy file."""

from __future__ import annotations

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, Iterable, NamedTuple

from tqdm import tqdm

from baxter_poker.policies.cfr.abstraction import Abstraction
from baxter_poker.policies.cfr.kernels import Array
from baxter_poker.training.cfr.checkpoint import load_checkpoint, save_checkpoint
from baxter_poker.training.cfr.clustering import build_abstraction
from baxter_poker.training.cfr.holdem import finished_strategy, holdem
from baxter_poker.training.cfr.trainer import Trainer

SAVE_EVERY_SECONDS = 300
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
        abstraction = build_abstraction(course.seed, threads, _progress)
    trainer = Trainer(holdem(abstraction), course.seed)
    save_checkpoint(course.checkpoint, trainer, abstraction)
    return trainer, abstraction


def _progress(items: Iterable[Array], purpose: str, total: int) -> Iterable[Array]:
    return tqdm(items, f"sorting hands: {purpose}", total, leave=False)
