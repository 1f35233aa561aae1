"""Remembered decisions, and the vote of those nearest to a new one."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from statistics import median
from typing import Any, Mapping, NamedTuple, Sequence

import numpy as np
from numpy.typing import NDArray

from baxter_poker.holdem.betting import Action, Street, Verb
from baxter_poker.holdem.view import View
from baxter_poker.policies.cases.search import nearest

NEIGHBOURS = (30, 40, 40, 60)
"""The paper's k, by street."""


class Choice(IntEnum):
    FOLD = 0
    CALL = 1
    """Or check."""
    RAISE = 2
    """Or bet."""

    @staticmethod
    def of(action: Action) -> Choice:
        if action.aggressive:
            return Choice.RAISE
        return Choice.FOLD if action.verb is Verb.FOLD else Choice.CALL


class Situation(NamedTuple):
    """Only decisions of one spot are compared: a free check is never like a bet to call."""

    street: Street
    facing_bet: bool

    @staticmethod
    def of(view: View) -> Situation:
        return Situation(view.street, view.options.to_call > 0)


SPOTS = tuple(Situation(street, facing_bet) for street in Street for facing_bet in (False, True))


class Cases(NamedTuple):
    """Decisions, as arrays with a row for each."""

    features: NDArray[np.uint8]
    choices: NDArray[np.uint8]
    may_raise: NDArray[np.bool_]
    sizes: NDArray[np.float16]
    """Of a raise, as a share of the pot after a call."""
    cards: NDArray[np.uint8]
    """The hole, then the board."""
    hands: NDArray[np.uint32]
    players: NDArray[np.uint32]

    def take(self, rows: NDArray[Any]) -> Cases:
        return Cases._make(column[rows] for column in self)


class Vote(NamedTuple):
    shares: tuple[float, float, float]
    """By `Choice`."""
    neighbours: NDArray[Any]
    """Rows of the shelf's cases, nearest first."""

    @property
    def choice(self) -> Choice:
        return Choice(self.shares.index(max(self.shares)))


class Shelf:
    """The cases of one spot, with how much each of their features counts."""

    def __init__(
        self,
        spot: Situation,
        names: Sequence[str],
        weights: NDArray[Any],
        cases: Cases,
        balanced: bool,
    ) -> None:
        self.names = tuple(names)
        self.weights = weights.astype(np.float32)
        self.cases = cases
        self._k = NEIGHBOURS[spot.street]
        self._columns = np.ascontiguousarray(cases.features.T, np.float32)
        counts = np.maximum(np.bincount(cases.choices, minlength=len(Choice)), 1)
        self._class_weights = 1 / counts if balanced else np.ones(len(Choice))
        self._class_weights[Choice.FOLD] *= spot.facing_bet

    def vote(self, features: Sequence[int] | NDArray[Any], may_raise: bool) -> Vote:
        """Nearer cases count for more, which keeps a small base from ignoring the question."""
        query = np.array(features, np.float32)
        rows, distances = nearest(self._columns, self.weights, query, self._k)
        votes = np.bincount(self.cases.choices[rows], np.exp(distances[0] - distances), len(Choice))
        folds, calls, raises = (votes * self._class_weights).tolist()
        if not may_raise:
            calls, raises = calls + raises, 0.0
        total = folds + calls + raises
        return Vote((folds / total, calls / total, raises / total) if total else (0, 1, 0), rows)

    def raise_size(self, vote: Vote) -> float | None:
        """The median among the neighbours who raised, if any did."""
        raisers = vote.neighbours[self.cases.choices[vote.neighbours] == Choice.RAISE.value]
        return float(median(self.cases.sizes[raisers].tolist())) if len(raisers) else None


@dataclass(frozen=True)
class CaseBase:
    shelves: Mapping[Situation, Shelf]
    """A spot that the histories never reached has none."""
    hands: Sequence[str]
    """Where each hand came from, as `Cases.hands` number them."""
    players: Sequence[str]
    balanced: bool
    """Whether fold, call and raise count as if they were equally common."""
    credit: str = ""
