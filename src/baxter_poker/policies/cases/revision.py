"""Fitting the neighbours' choice to this opponent and this price.

The cases were played against sound players, in one game. A bet from somebody who always bets, or
one that costs a tenth of the pot, is like none of them.
"""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.holdem.betting import Game, Street
from baxter_poker.holdem.view import View
from baxter_poker.policies.cases.casebase import Choice
from baxter_poker.policies.cases.features import is_overpair
from baxter_poker.policies.cases.opponents import BET_INTO, RAISED, Habits
from baxter_poker.policies.cases.prospects import prospects
from baxter_poker.policies.opponents import Opponents


class _Margins(NamedTuple):
    """How clear a gain must be to overrule the vote. The sums ignore all later betting."""

    call: float
    """Of the chance of winning over the pot odds."""
    value: float
    """Of the chance of winning when called, over a half."""
    bet: float
    """Of betting over checking, in pots."""


# A mistake in limit costs a bet or two, and in no-limit a stack.
_MARGINS = {Game.LIMIT: _Margins(0.06, 0.03, 0.04), Game.NO_LIMIT: _Margins(0.1, 0.15, 0.2)}
_LAST_CALL_MARGIN = 0.03
"""For a call that ends the betting, where the sums are all that there is to it."""
_RERAISE_MARGIN = 0.05
"""Added to `value` for each bet already made on the street."""
_FOLD_MARGIN = 0.05
_RETREAT_MARGIN = 0.1
"""The loss, in pots, from which a raise that the neighbours made is given up."""


class Reading(NamedTuple):
    """What the opponents' habits say of this hand."""

    chance: float
    """Of winning, against the holdings that they would play as they have."""
    chance_if_called: float
    """The same, against only those that would not fold to a raise."""
    all_fold: float
    """The chance that a raise ends the hand."""


def read_table(view: View, opponents: Opponents[Habits, Habits]) -> Reading:
    seats = len(view.folded)
    equity = prospects(view.hole, view.board).equity
    situation = BET_INTO if view.board else RAISED
    chance = after_a_raise = all_fold = 1.0
    for seat in view.rivals:
        habits = opponents.at(seat, view)
        width = habits.width(view.moves, seat, view.street, seats)
        folds = habits.rate(situation, Choice.FOLD, seats) if view.stacks[seat] else 0.0
        betting = any(move.action.aggressive and move.seat == seat for move in view.moves)
        # Each raise in a row is less likely to be a bluff than the one before.
        bluffing = habits.bluffing ** max(view.raises, 1) if betting else 0.0
        if view.raises and view.bets[seat] == max(view.bets):
            folds *= bluffing  # whoever has just bet folds little but bluffs
        against_all, against_callers = (
            bluffing * equity(share) + (1 - bluffing) * equity(width * share)
            for share in (1, 1 - folds)
        )
        beaten_or_gone = folds + (1 - folds) * against_callers
        chance *= beaten_or_gone if view.bets[seat] < max(view.bets) else against_all
        after_a_raise *= beaten_or_gone
        all_fold *= folds
    return Reading(chance, (after_a_raise - all_fold) / (1 - all_fold), all_fold)


def revise(choice: Choice, size: float, view: View, reading: Reading) -> tuple[Choice, str]:
    """The choice to make, and why if it is another. `size` is of a raise, as a share of the pot."""
    chance, odds = reading.chance, view.pot_odds
    if choice is Choice.RAISE:
        opening = view.street is Street.PREFLOP and not view.raises
        if opening or _raise_gain(size, view, reading) > -_RETREAT_MARGIN:
            return choice, ""
        why = f"But I expect a fold only {reading.all_fold:.0%} of the time, too seldom to bluff."
        return Choice.CALL if chance >= odds else Choice.FOLD, why
    why = _reason_to_raise(size, view, reading) if view.options.can_raise else ""
    if why:
        return Choice.RAISE, why
    last = view.street is Street.RIVER or not view.options.can_raise
    margin = _LAST_CALL_MARGIN if last else _MARGINS[view.stakes.game].call
    if choice is Choice.FOLD and chance >= odds + margin:
        return Choice.CALL, f"But a call needs {odds:.0%}, and I expect to win {chance:.0%}."
    if choice is Choice.CALL and view.raises and chance < odds - _FOLD_MARGIN:
        return Choice.FOLD, f"But a call needs {odds:.0%}, and I expect to win only {chance:.0%}."
    return choice, ""


def _reason_to_raise(size: float, view: View, reading: Reading) -> str:
    margins, if_called = _MARGINS[view.stakes.game], reading.chance_if_called
    if is_overpair(view.hole, view.board) and if_called >= 0.5 + margins.value * bool(view.raises):
        return "But I hold an over-pair, and will not let a draw come cheaply."
    if if_called >= 0.5 + margins.value + _RERAISE_MARGIN * view.raises:
        return f"But I expect to win {if_called:.0%} of the time if I am called."
    if not view.raises and view.opponents == 1 and _raise_gain(size, view, reading) > margins.bet:
        return f"But I expect a fold {reading.all_fold:.0%} of the time, which makes it pay."
    return ""


def _raise_gain(size: float, view: View, reading: Reading) -> float:
    """Over the better of folding and calling, as a share of the pot after a call."""
    chance, if_called, all_fold = reading
    raising = all_fold + (1 - all_fold) * (if_called * (1 + 2 * size) - size)
    return raising - max(chance, view.pot_odds)
