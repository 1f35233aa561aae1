"""Keeping a Hold'em trainer's state, so that training can stop and go on."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from baxter_poker.policies.cfr.abstraction import Abstraction
from baxter_poker.policies.cfr.archive import Archive, write_archive
from baxter_poker.training.cfr.holdem import holdem
from baxter_poker.training.cfr.trainer import Trainer

_KIND = "cfr checkpoint"


def save_checkpoint(path: Path, trainer: Trainer, abstraction: Abstraction) -> None:
    arrays = {
        "seed": np.array(trainer.seed, np.int64),
        "iterations": np.array(trainer.iterations, np.int64),
        "regrets": trainer.regrets,
        "totals": trainer.totals,
    }
    write_archive(path, _KIND, abstraction, arrays, compress=False)


def load_checkpoint(path: Path) -> tuple[Trainer, Abstraction]:
    archive = Archive(path, _KIND)
    abstraction = archive.abstraction()
    seed, iterations = (int(archive.take(name, "i8")) for name in ("seed", "iterations"))
    archive.require(min(seed, iterations) >= 0, "a count is negative")
    trainer = Trainer(holdem(abstraction), seed)
    trainer.iterations = iterations
    trainer.regrets[:] = archive.take("regrets", "f4", *trainer.regrets.shape)
    trainer.totals[:] = archive.take("totals", "f8", *trainer.totals.shape)
    return trainer, abstraction
