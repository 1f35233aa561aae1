"""Playing by equity and pot odds: a rule that several policies share."""

from __future__ import annotations

from baxter_poker.holdem.betting import FOLD, Action, Verb
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Seating

BET_EDGE = 0.1
"""The equity above an even share of the pot that a bet needs: 60% heads-up."""
RERAISE_CAUTION = 0.6
"""Each bet already made on the street multiplies by this the risk of losing that a raise takes."""
BET_SIZE = 0.75
"""In no-limit, as a fraction of the pot."""

_FOR_VALUE = "My chances are good, so I want more chips in the pot."
WHY = {
    Verb.BET: _FOR_VALUE,
    Verb.RAISE: _FOR_VALUE,
    Verb.CHECK: "My hand is not worth a bet, and checking is free.",
    Verb.CALL: "The pot is big enough to be worth a call.",
    Verb.FOLD: "I would win too seldom to be worth the price of a call.",
}
"""The first reason of a policy that goes by its chances."""


class EquityPolicy:
    """Plays every street by `play_by_equity`. It never bluffs, and reads nothing into a bet."""

    def __init__(self, seating: Seating) -> None:
        pass

    def decide(self, view: View) -> Decision:
        return play_by_equity(view)


def play_by_equity(view: View) -> Decision:
    """Raise with a clear edge, call when the pot pays for it, and otherwise check or fold."""
    options, opponents = view.options, view.opponents
    equity = quick_equity(view.hole, view.board, opponents)
    chance = describe_equity(equity, opponents)
    bar = _equity_to_raise(view)
    if options.can_raise and equity >= bar:
        action = raise_by_pot(view, BET_SIZE)
        return Decision(action, (_FOR_VALUE, chance, f"From {bar:.0%} up, I {action.verb.value}."))
    if not options.to_call:
        return Decision(options.check_or_call(), (WHY[Verb.CHECK], chance))
    odds = pot_odds_if_all_call(view)
    action = options.check_or_call() if equity >= odds else FOLD
    return Decision(action, (WHY[action.verb], chance, describe_price(options.to_call, odds)))


def raise_by_pot(view: View, fraction: float) -> Action:
    """The legal action nearest to raising by a fraction of what the pot holds after a call."""
    rise = round(fraction * (view.pot + view.options.to_call))
    return view.options.raise_to(max(view.bets) + rise)


def pot_odds_if_all_call(view: View) -> float:
    """Equity is against everyone who holds cards, so the pot to set beside it has their calls."""
    to_call, odds = view.options.to_call, view.pot_odds
    if view.opponents == 1 or not to_call:
        return odds
    level = view.bets[view.seat] + to_call
    seats = zip(view.bets, view.stacks, view.folded)
    calls = sum(min(level - bet, stack) for bet, stack, out in seats if not out and bet < level)
    return to_call / (to_call / odds + calls - to_call)


def describe_equity(equity: float, opponents: int) -> str:
    rivals = "a random hand" if opponents == 1 else f"{opponents} random hands"
    return f"My cards win {equity:.0%} of the time against {rivals}."


def describe_price(to_call: int, odds: float) -> str:
    return f"A call of {to_call} must win {odds:.0%} of the time to break even."


def _equity_to_raise(view: View) -> float:
    even_share = 1 / (view.opponents + 1)
    return 1 - (1 - even_share - BET_EDGE) * RERAISE_CAUTION**view.raises
