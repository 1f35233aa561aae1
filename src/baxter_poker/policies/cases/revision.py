"""Fitting the neighbours' choice to this opponent and this price.

The cases were played against sound players, in one game. A bet from somebody who always bets, or
one that costs a tenth of the pot, is like none of them.
"""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.holdem.view import View
from baxter_poker.policies.cases.casebase import Choice
from baxter_poker.policies.cases.features import is_overpair
from baxter_poker.policies.cases.opponents import BET_INTO, RAISED, Opponents
from baxter_poker.policies.cases.prospects import prospects

_CALL_MARGIN = 0.1
"""By how much the chance of winning must beat the pot odds to overrule a fold."""
_FOLD_MARGIN = 0.05
_VALUE = 0.65
"""The chance against the hands that would go on, from which a raise is for value."""
_OVERPAIR_VALUE = 0.5
_BLUFF_MARGIN = 0.1
_STEAL_MARGIN = 0.2
_STEAL_BELOW = 0.35


class Reading(NamedTuple):
    """What the opponents' habits say of this hand."""

    chance: float
    """Of winning, against the holdings that they would play as they have."""
    chance_if_called: float
    """The same, against only those that would not fold to a raise."""
    all_fold: float
    """The chance that a raise ends the hand."""


def read_table(view: View, opponents: Opponents) -> Reading:
    seats = len(view.folded)
    equity = prospects(view.hole, view.board).equity
    situation = BET_INTO if view.board else RAISED
    chance = chance_if_called = all_fold = 1.0
    for seat, folded in enumerate(view.folded):
        if folded or seat == view.seat:
            continue
        habits = opponents.at(seat, view.seat, seats)
        width = habits.width(view.moves, seat, view.street, seats)
        folds = habits.rate(situation, Choice.FOLD, seats) if view.stacks[seat] else 0.0
        betting = any(move.action.aggressive and move.seat == seat for move in view.moves)
        # Each raise in a row is less likely to be a bluff than the one before.
        bluffing = habits.bluffing ** max(view.raises, 1) if betting else 0.0
        against = bluffing * equity() + (1 - bluffing) * equity(width)
        if view.bets[seat] == max(view.bets) or not view.stacks[seat]:
            chance *= against
        else:
            chance *= folds + (1 - folds) * against
        stubborn = width * (1 - folds)
        chance_if_called *= bluffing * equity(1 - folds) + (1 - bluffing) * equity(stubborn)
        all_fold *= folds
    return Reading(chance, chance_if_called, all_fold)


def revise(choice: Choice, size: float, view: View, reading: Reading) -> tuple[Choice, str]:
    """The choice to make, and why if it is another. `size` is of a raise, as a share of the pot."""
    chance, if_called, all_fold = reading
    odds = view.pot_odds
    if choice is not Choice.RAISE and view.options.can_raise:
        if is_overpair(view.hole, view.board) and if_called >= _OVERPAIR_VALUE:
            return Choice.RAISE, "But I hold an over-pair, and will not let a draw come cheaply."
        if if_called >= _VALUE:
            return Choice.RAISE, f"But I expect to win {if_called:.0%} of the time if I am called."
        if (
            not view.raises
            and view.board
            and all_fold >= size / (1 + size) + _STEAL_MARGIN
            and chance < _STEAL_BELOW
        ):
            return (
                Choice.RAISE,
                f"But I expect a bet to win the pot at once {all_fold:.0%} of the time.",
            )
    if choice is Choice.RAISE and (view.board or view.raises):
        if _raise_gain(size, view, reading) < -_BLUFF_MARGIN:
            retreat = Choice.CALL if chance >= odds else Choice.FOLD
            return retreat, f"But only {all_fold:.0%} of raises end the hand, too few for my cards."
    if choice is Choice.FOLD and chance >= odds + _CALL_MARGIN:
        return Choice.CALL, f"But a call needs {odds:.0%}, and I expect to win {chance:.0%}."
    if choice is Choice.CALL and view.raises and chance < odds - _FOLD_MARGIN:
        return Choice.FOLD, f"But a call needs {odds:.0%}, and I expect to win only {chance:.0%}."
    return choice, ""


def _raise_gain(size: float, view: View, reading: Reading) -> float:
    """Over not raising, in pots, if there were no more betting afterwards."""
    chance, if_called, all_fold = reading
    if view.opponents > 1:
        if_called = max(if_called, chance**1.2)
    raising = all_fold + (1 - all_fold) * (if_called * (1 + 2 * size) - size)
    return raising - max(chance, view.pot_odds)
