"""A strategy's choices, in words that a student can follow."""

from __future__ import annotations

from typing import Mapping

from baxter_poker.holdem.betting import Street
from baxter_poker.holdem.evaluator import hand_name
from baxter_poker.holdem.view import View
from baxter_poker.policies.cfr.features import Prospects
from baxter_poker.policies.cfr.tree import FOLD, RAISE
from baxter_poker.policies.pot_odds import describe_price


def explain(
    view: View, hand: Prospects, mix: Mapping[int, float], choice: int, solved: bool
) -> tuple[str, ...]:
    """`mix` gives the chance of each choice, and `solved` whether it was worked out just now."""
    source = "Solving this river" if solved else "Playing against myself"
    mixture = _describe_mix(view, mix, choice, source)
    price = [_price(view)] if view.options.to_call and choice != RAISE else []
    return _purpose(view, hand, choice), describe_hand(view, hand), mixture, *price


def explain_price(view: View, equity: float, all_in: bool) -> tuple[str, ...]:
    return (
        "A call would end the betting, so only the price matters."
        if all_in
        else "I was not trained for a bet of this size in this pot, so I work out the price.",
        f"Against the hands that a sound player bets this way, I win {equity:.0%} of the time.",
        _price(view),
    )


def describe_hand(view: View, hand: Prospects) -> str:
    wins = f"win about {hand.equity:.0%} of the time against a random hand."
    if not view.board:
        return f"My cards {wins}"
    draw = ", with a draw" if hand.drawing else ""
    return f"Hands like mine ({hand_name(view.hole + view.board)}{draw}) {wins}"


def _describe_mix(view: View, mix: Mapping[int, float], choice: int, source: str) -> str:
    options = view.options
    verbs = ("fold", "call" if options.to_call else "check", "raise" if options.opened else "bet")
    played = [f"{verbs[c]} {share:.0%}" for c, share in mix.items() if share > 0.005 or c == choice]
    if len(played) == 1:
        return f"{source} taught me always to {verbs[choice]} with them here."
    return f"{source} taught me to {' and '.join(played)} of the time, which hides my cards."


def _purpose(view: View, hand: Prospects, choice: int) -> str:
    if choice == RAISE:
        if not view.options.can_raise:
            return "The stacks leave no room for a raise."
        return _why_bet(view, hand)
    if not view.options.to_call:
        if hand.strong:
            return "I check some good hands, or you could bet whenever I check."
        return "Checking costs nothing."
    if choice == FOLD:
        later = "" if view.street is Street.RIVER else ", with more bets to come"
        return f"Against the hands that you would play this way, a call is too dear{later}."
    return "If I folded such hands too often, any bluff would pay."


def _why_bet(view: View, hand: Prospects) -> str:
    if hand.strong:
        return "This is for value: weaker hands may pay me."
    if not view.board:
        return "This fights for the pot now, and hides my strong hands among the rest."
    if hand.drawing:
        return "This is a semi-bluff: you may fold now, and if not I may make my hand."
    return "This is mostly a bluff: if I never bluffed, you could fold whenever I bet."


def _price(view: View) -> str:
    return describe_price(view.options.to_call, view.pot_odds)
