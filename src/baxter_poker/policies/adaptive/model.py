"""How this opponent plays weak and strong hands, learned from what the table shows.

The case-based player's `Habits` give overall rates, which settle within a few dozen hands. They
make the first guess, which counts by street, situation and hand strength then refine.
"""

from __future__ import annotations

from functools import lru_cache
from math import log
from typing import Iterable, NamedTuple, Sequence

import numpy as np

from baxter_poker.holdem.betting import BOARD_SIZES, Street
from baxter_poker.holdem.view import Outcome
from baxter_poker.policies.cases.casebase import Choice
from baxter_poker.policies.cases.opponents import BET_INTO, CHECKED_TO, RAISED, UNRAISED, Habits
from baxter_poker.policies.cfr.features import EQUITY
from baxter_poker.policies.cfr.strategy import Strategy
from baxter_poker.policies.cfr.tree import CALL, FOLD, RAISE
from baxter_poker.solver.holes import HOLE_NUMBER, STARTING_HAND, as_array, unseen
from baxter_poker.solver.kernels import Array

FREE, DEAR_BET, CHEAP_BET, RAISE_FACED, CAPPED = SITUATIONS = range(5)
BAND_EDGES = np.array([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.96, 1])
"""Hands are banded by the share of all hands that have less equity."""
SHAPE = (len(Street), len(SITUATIONS), 3, len(BAND_EDGES) - 1)
"""Street, situation, choice and band."""

FIRST_GUESS_WEIGHT = 3
"""In observations of one band in one situation."""
OVERALL_WEIGHT = 10
"""In observations on one street."""
FADING = 0.9995
"""Each hand multiplies the counts by this, since people change."""
SLIPS = 0.02
"""How often even a sound player is allowed to leave the strategy."""
_NEVER = 1e-4
_AS_HABIT = np.array([[UNRAISED] * 3 + [RAISED] * 2, *[[CHECKED_TO] + [BET_INTO] * 4] * 3])
"""By street and situation: the wider situation in which `Habits` counts it."""
_PLACES = (BAND_EDGES[:-1] + BAND_EDGES[1:]) / 2


class Step(NamedTuple):
    """One move of the opponent's."""

    street: int
    situation: int
    choice: int
    sound: Array
    """By hole: the chance that `cfr` would have made it."""


class OpponentModel:
    def __init__(self, strategy: Strategy, habits: Habits, counts: Array) -> None:
        self.habits = habits
        self.counts = counts
        self._strategy = strategy
        self._bands = bands_of(strategy)
        self.refresh()

    def refresh(self) -> None:
        """Bring `chances`, which has `SHAPE`, up to date with the counts."""
        weights = self.counts + FIRST_GUESS_WEIGHT * _first_guess(self.habits, self.counts)
        self.chances = _as_chances(weights)

    def by_hole(self, street: int, kind: int, board: tuple[int, ...]) -> Array:
        """The chance of each choice in a situation of that kind, by choice and hole."""
        return np.asarray(self.chances[street, kind][:, self._bands_on(street, board)])

    def learn(self, outcome: Outcome, steps: Iterable[Step]) -> float:
        """Count a hand, and say how much better the model foresaw it than `cfr` did, in nats.

        Cards that stay hidden are shared among the holes that would have played this way.
        """
        modelled = _possible_holes(outcome)
        sound = modelled.copy()
        seen = []
        for step in steps:
            bands = self._bands_on(step.street, outcome.board)
            cell = step.street, step.situation, step.choice
            modelled *= self.chances[cell].take(bands)
            sound *= step.sound * (1 - 3 * SLIPS) + SLIPS
            seen.append((cell, bands))
        likelihood = float(modelled.sum())
        self.counts *= FADING
        for cell, bands in seen:
            self.counts[cell] += np.bincount(bands, modelled, SHAPE[-1]) / likelihood
        self.habits.learn(outcome, 1 - outcome.seat)
        return log(likelihood / sound.sum())

    def _bands_on(self, street: int, board: tuple[int, ...]) -> Array:
        return self._bands[street].take(self._strategy.clusters(board[: BOARD_SIZES[street]]))


def situation(bets: int, can_raise: bool, is_free: bool, is_dear: bool) -> int:
    if is_free:
        return FREE
    if not can_raise:
        return CAPPED
    if bets > 1:
        return RAISE_FACED
    return DEAR_BET if is_dear else CHEAP_BET


@lru_cache(maxsize=2)
def bands_of(strategy: Strategy) -> Sequence[Array]:
    """By street: each cluster's band."""
    bands = []
    for centres, shares in zip(strategy.abstraction.centres, cluster_shares(strategy)):
        weaker = (np.sign(centres[EQUITY, :, None] - centres[EQUITY]) + 1) / 2 @ shares
        bands.append(np.searchsorted(BAND_EDGES[1:-1], weaker))
    return bands


@lru_cache(maxsize=2)
def cluster_shares(strategy: Strategy) -> list[Array]:
    """By street: how often a hand falls in each cluster."""
    shares = [(np.bincount(STARTING_HAND) / len(STARTING_HAND)).astype(np.float32)]
    for flow in strategy.abstraction.flows:
        shares.append(shares[-1] @ flow)
    return shares


def _possible_holes(outcome: Outcome) -> Array:
    holes = unseen(as_array(outcome.hole + outcome.board)).astype(np.float64)
    shown = outcome.shown[1 - outcome.seat]
    if shown:
        holes[:] = 0
        holes[HOLE_NUMBER[shown]] = 1
    return holes


def _as_chances(weights: Array) -> Array:
    return np.asarray(np.maximum(weights / weights.sum(axis=2, keepdims=True), _NEVER), np.float32)


def _rates(habits: Habits, counts: Array) -> Array:
    """By street, situation and choice: the overall rates, bent toward those of the street."""
    overall = [[habits.rate(each, choice, seats=2) for choice in Choice] for each in range(4)]
    alike = _AS_HABIT[:, :, None] == _AS_HABIT[:, None, :]
    weights = alike @ counts.sum(axis=3) + OVERALL_WEIGHT * np.array(overall)[_AS_HABIT]
    return _as_chances(weights)


def _first_guess(habits: Habits, counts: Array) -> Array:
    """Folds fall on the weakest hands and raises on the strongest, at the rates seen so far."""
    rates = _rates(habits, counts)
    folds, raises = rates[..., FOLD, None], rates[..., RAISE, None]
    guess = np.empty(SHAPE)
    # Over places from 0 to 1, place ** (1 / rate - 1) averages to the rate.
    for_value = _PLACES ** (1 / raises - 1)
    guess[:, :, RAISE] = habits.bluffing * raises + (1 - habits.bluffing) * for_value
    guess[:, CAPPED, RAISE] = 0
    guess[:, :, FOLD] = (1 - guess[:, :, RAISE]) * (1 - _PLACES) ** (1 / folds - 1)
    guess[:, FREE, FOLD] = 0
    guess[:, :, CALL] = 1 - guess[:, :, RAISE] - guess[:, :, FOLD]
    return guess
