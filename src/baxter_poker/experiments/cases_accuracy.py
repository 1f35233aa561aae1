"""How often the nearest cases predict what a player did: fold, check or call, or bet or raise."""

from __future__ import annotations

from concurrent.futures import Executor
from functools import partial
from typing import Any, Iterable, Iterator, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.arena.executors import run_all
from baxter_poker.arena.statistics import Estimate, ratio_interval
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Street
from baxter_poker.policies.cases.casebase import CaseBase, Cases, Choice, Situation
from baxter_poker.policies.cases.features import feature_names
from baxter_poker.training.cases import Examples, build

FOLDS = 10


class Marks(NamedTuple):
    """Counts by street and then by hand. A hand's decisions hang together, so it is the unit."""

    right: NDArray[Any]
    asked: NDArray[Any]

    def accuracy(self, street: Street) -> Estimate | None:
        """None if nobody with known cards acted on that street."""
        reached = self.asked[street] > 0
        if not reached.any():
            return None
        return ratio_interval(*(counts[street, reached].tolist() for counts in self))


def score(base: CaseBase, examples: Examples) -> Marks:
    """This is the neighbours' vote alone, before the player allows for its opponent."""
    right, asked = np.zeros((2, len(Street), len(examples.hands)), np.int64)
    for spot, cases in examples.cases.items():
        np.add.at(right[spot.street], cases.hands, _predict(base, spot, cases) == cases.choices)
        np.add.at(asked[spot.street], cases.hands, 1)
    return Marks(right, asked)


def cross_validate(
    examples: Examples, balanced: bool = False, seed: int = 0, executor: Executor | None = None
) -> Iterator[Marks]:
    """Each fold's marks. Folds are split by hand, and each learns its weights from the others."""
    if len(examples.hands) < FOLDS:
        raise InputError(f"{FOLDS} folds need at least {FOLDS} hands; give more histories")
    return run_all(partial(_score_fold, examples, balanced, seed), range(FOLDS), executor)


def add_up(folds: Iterable[Marks]) -> Marks:
    return Marks(*np.sum(list(folds), axis=0))


def _score_fold(examples: Examples, balanced: bool, seed: int, fold: int) -> Marks:
    held_out = np.random.default_rng(seed).permutation(len(examples.hands)) % FOLDS == fold
    base = build(examples.where("hands", ~held_out), balanced, seed)
    return score(base, examples.where("hands", held_out))


def _predict(base: CaseBase, spot: Situation, cases: Cases) -> NDArray[Any]:
    shelf = base.shelves.get(spot)
    if shelf is None:
        return np.full(len(cases.choices), Choice.FOLD if spot.facing_bet else Choice.CALL)
    names = feature_names(spot.street)
    queries = cases.features[:, [names.index(name) for name in shelf.names]]
    return np.array([shelf.vote(*case).choice for case in zip(queries, cases.may_raise)])
