"""The network's view of poker: what it is asked, and how it learns from a finished hand."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable, Iterator, NamedTuple, Sequence, Tuple

import numpy as np

from baxter_poker.holdem.betting import Action, Move, Street, Verb
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.neural.network import Network, Weights

REPLIES = ("fold", "call", "raise")
"""The outputs. A check counts as a call, and a bet as a raise."""
FOLDS, CALLS, RAISES = range(3)

Features = Tuple[float, ...]

FIRST_RATE, LAST_RATE = 0.1, 0.01
HALVING_REPLIES = 100
"""The rate of learning starts high for a stranger, and is halved once this many moves are seen."""
MAX_HAND_STEP = 0.5
"""The most that the rate, times the moves of one hand, may come to: a raising war is one lesson."""

_ODDS_SCALE = 4
"""Pot odds run from 0 to a half, which is too faint beside inputs that are 0 or 1."""


class Forecast(NamedTuple):
    """The chances that a raise makes everybody fold, is called, or is raised."""

    folded: float
    called: float
    raised: float


@dataclass(frozen=True)
class Experience:
    """The `neural` section of a profile."""

    network: Weights
    moves_seen: int = 0

    def __post_init__(self) -> None:
        if self.moves_seen < 0:
            raise ValueError("the count of moves is negative")


class Predictor:
    """A network that has learned one opponent's replies."""

    def __init__(self, experience: Experience) -> None:
        self._network = Network(experience.network)
        self._moves_seen = experience.moves_seen
        self.confusion = [[0] * len(REPLIES) for _ in REPLIES]
        """Moves counted by what was predicted, before learning from them, and what was done."""

    @property
    def experience(self) -> Experience:
        return Experience(self._network.weights, self._moves_seen)

    def rarest_bet(self, view: View, seat: int) -> float | None:
        """The least chance that the network gives to a bet or raise that this seat has made."""
        moves = _spots(view.moves)
        spots = [spot for spot, move in moves if move.action.aggressive and move.seat == seat]
        return min(chances[RAISES] for chances in self.predict(spots)) if spots else None

    def learn(self, outcome: Outcome, seat: int) -> None:
        theirs = [(spot, move) for spot, move in _spots(outcome.moves) if move.seat == seat]
        if not theirs:
            return
        replies = [_reply(move.action) for _, move in theirs]
        rate = max(FIRST_RATE / (1 + self._moves_seen / HALVING_REPLIES), LAST_RATE)
        rate = min(rate, MAX_HAND_STEP / len(theirs))
        predicted = self._network.learn(np.array([spot for spot, _ in theirs]), replies, rate)
        for guess, reply in zip(predicted.argmax(axis=1).tolist(), replies):
            self.confusion[guess][reply] += 1
        self._moves_seen += len(theirs)

    def predict(self, spots: Sequence[Features]) -> list[list[float]]:
        chances: list[list[float]] = self._network.predict(np.array(spots)).tolist()
        return chances


def forecast_replies(
    view: View, plan: Action, predictor_at: Callable[[int, View], Predictor]
) -> Forecast:
    """What the opponents would do about a bet or raise."""
    pot = view.pot + plan.amount - view.bets[view.seat]
    acted = {move.seat for move in view.moves if move.street is view.street}
    all_fold = none_raise = 1.0
    for seat in view.rivals:
        price = min(plan.amount - view.bets[seat], view.stacks[seat])
        spot = _features(view.street, price / (pot + price), seat in acted)
        [chances] = predictor_at(seat, view).predict([spot])
        all_fold *= chances[FOLDS] if price else 0  # who is all in can do neither
        none_raise *= 1 - chances[RAISES] if view.stacks[seat] > price else 1
    return Forecast(all_fold, max(none_raise - all_fold, 0), 1 - none_raise)


def _spots(moves: Sequence[Move]) -> Iterator[tuple[Features, Move]]:
    acted = set()
    for move in moves:
        turn = move.street, move.seat
        odds = move.to_call / (move.pot + move.to_call)
        yield _features(move.street, odds, turn in acted), move
        acted.add(turn)


def _features(street: Street, pot_odds: float, has_acted: bool) -> Features:
    """What an opponent faces. The street is three bits, all off before the flop."""
    return street == 1, street == 2, street == 3, pot_odds * _ODDS_SCALE, has_acted


def _reply(action: Action) -> int:
    return FOLDS if action.verb is Verb.FOLD else RAISES if action.aggressive else CALLS
