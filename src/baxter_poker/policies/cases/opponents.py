"""What kind of player each opponent is, from what they have done so far."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Iterable, Iterator, List, Sequence

from baxter_poker.holdem.betting import BOARD_SIZES, Move, Street
from baxter_poker.holdem.view import Outcome
from baxter_poker.policies.cases.casebase import Choice
from baxter_poker.policies.cases.prospects import prospects

UNRAISED, RAISED, CHECKED_TO, BET_INTO = range(4)
"""The situations in which habits are counted: two before the flop, and two after it."""

_USUAL = ((0.7, 0.05, 0.25), (0.7, 0.2, 0.1), (0.0, 0.7, 0.3), (0.45, 0.45, 0.1))
_USUAL_HEADS_UP = ((0.2, 0.3, 0.5), (0.3, 0.55, 0.15), *_USUAL[2:])
"""How often a sound player folds, calls and raises in each situation, roughly."""
_USUAL_WEAK_BETS = 0.15
_PRIOR_WEIGHT = 10
"""The observations that the usual figures count for."""
_FADING = 0.5
"""What an action says of a hand fades by this power with each street, as the board changes."""


@dataclass
class Habits:
    """One opponent's choices, counted."""

    counts: List[List[int]] = field(  # noqa: UP006
        default_factory=lambda: [[0] * len(Choice) for _ in _USUAL]
    )
    """By situation, then by `Choice`."""
    shown_bets: int = 0
    weak_bets: int = 0
    """Those of the bets shown down that were made with a hand in the weaker half."""

    def __post_init__(self) -> None:
        shaped = [len(row) for row in self.counts] == [len(Choice)] * len(_USUAL)
        if (
            not shaped
            or min(map(min, self.counts)) < 0
            or not 0 <= self.weak_bets <= self.shown_bets
        ):
            raise ValueError("its counts are impossible")

    def rate(self, situation: int, choice: Choice, seats: int) -> float:
        counts, usual = self.counts[situation], _usual(seats)[situation]
        return (counts[choice] + _PRIOR_WEIGHT * usual[choice]) / (sum(counts) + _PRIOR_WEIGHT)

    @property
    def bluffing(self) -> float:
        """The share of bets made with any two cards, of which half would be weak."""
        weak = self.weak_bets + _PRIOR_WEIGHT * _USUAL_WEAK_BETS
        return min(2 * weak / (self.shown_bets + _PRIOR_WEIGHT), 1)

    def kind(self, seats: int) -> str:
        """The nearest of the paper's four types, or nothing while too little has been seen."""
        if sum(self.counts[UNRAISED]) + sum(self.counts[RAISED]) < 2 * _PRIOR_WEIGHT:
            return ""

        def excess(choice: Choice, *situations: int) -> float:
            usual = _usual(seats)
            return sum(self.rate(s, choice, seats) - usual[s][choice] for s in situations)

        tight = excess(Choice.FOLD, UNRAISED) > -0.1
        passive = excess(Choice.RAISE, UNRAISED, CHECKED_TO) < -0.15
        return f"{'tight' if tight else 'loose'}-{'passive' if passive else 'aggressive'}"

    def width(self, moves: Sequence[Move], seat: int, street: Street, seats: int) -> float:
        """The strongest share of all holdings that would have made this seat's moves."""
        width = 1.0
        for move, situation in situations(moves, seat):
            share = 1.0
            if move.action.aggressive:
                share = self.rate(situation, Choice.RAISE, seats)
            elif move.to_call:
                share = 1 - self.rate(situation, Choice.FOLD, seats)
            # Starting hands say less still, being ranked anew once there is a board.
            streets_ago = street - move.street + (street > move.street == Street.PREFLOP)
            width *= share ** (_FADING**streets_ago)
        return width

    def learn(self, outcome: Outcome, seat: int) -> None:
        shown = outcome.shown[seat]
        for move, situation in situations(outcome.moves, seat):
            self.counts[situation][Choice.of(move.action)] += 1
            if shown and move.street and move.action.aggressive:
                board = outcome.board[: BOARD_SIZES[move.street]]
                self.shown_bets += 1
                self.weak_bets += prospects(shown, board).equity() < 0.5


def situations(moves: Iterable[Move], seat: int) -> Iterator[tuple[Move, int]]:
    raised = False
    for move in moves:
        if move.seat == seat and move.street is Street.PREFLOP:
            yield move, RAISED if raised else UNRAISED
        elif move.seat == seat:
            yield move, BET_INTO if move.to_call else CHECKED_TO
        raised = raised or move.action.aggressive


def _usual(seats: int) -> Sequence[Sequence[float]]:
    return _USUAL_HEADS_UP if seats == 2 else _USUAL
