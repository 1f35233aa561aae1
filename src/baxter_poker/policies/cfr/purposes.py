"""What a play is for, named from the hand's equity against the opponent's range."""

from __future__ import annotations

from typing import NamedTuple, Sequence

from baxter_poker.holdem.betting import Action, Verb
from baxter_poker.holdem.view import View
from baxter_poker.solver.holes import HOLE_NUMBER, as_array, leads, runouts, unseen
from baxter_poker.solver.kernels import Array

_SHUFFLES = 4
_DRAW = 0.1
"""A hand whose equity is this far above its present lead lives on the cards to come."""
_LIVE = 0.2


class Standing(NamedTuple):
    """Shares of a range, with a tie as a half."""

    equity: float
    beaten_now: float

    @classmethod
    def of(cls, hole: Sequence[int], board: Sequence[int], rivals: Array) -> Standing:
        def share(boards: Array) -> float:
            lead = leads(HOLE_NUMBER[tuple(hole)], boards) @ possible / possible.sum()
            return (1 + float(lead)) / 2

        possible = rivals * unseen(as_array([*hole, *board]))
        equity = share(runouts(hole, board, _SHUFFLES, seed=0))
        return cls(equity, share(as_array(board)[None]) if board else equity)

    @property
    def is_drawing(self) -> bool:
        return self.beaten_now < 0.5 and self.equity >= max(self.beaten_now + _DRAW, _LIVE)


def purpose(view: View, action: Action, standing: Standing) -> str:
    """For a bet, the `standing` is against the hands that would not fold to it."""
    if action.aggressive:
        return _why_bet(view, standing)
    if action.verb is Verb.CHECK:
        if standing.equity > 0.7:
            return "I check some good hands, or you could bet whenever I check."
        return "Checking costs nothing."
    pays = standing.equity >= view.pot_odds
    if action.verb is Verb.FOLD and pays:
        return "The pot odds are close, but the bets to come would cost me too much."
    if action.verb is Verb.FOLD:
        return "Against the hands that you would play this way, the pot odds are too poor."
    if pays:
        return "Against the hands that you would play this way, the pot odds are good enough."
    if standing.is_drawing:
        return "The pot odds fall short, but I may win more if my draw comes."
    return "The pot odds fall a little short, but if I folded so often, any bluff would pay."


def _why_bet(view: View, standing: Standing) -> str:
    if standing.is_drawing:
        return "This is a semi-bluff: you may fold now, and if not I may make my hand."
    if standing.equity >= 0.5:
        return "This is for value: weaker hands may pay me."
    if not view.board:
        return "This fights for the pot now, and hides my strong hands among the rest."
    if standing.equity >= 0.35:
        return "This is neither value nor a bluff: it keeps you from seeing cards cheaply."
    return "This is a bluff: if I never bluffed, you could fold whenever I bet."
