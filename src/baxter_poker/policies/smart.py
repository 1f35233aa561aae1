"""The "smart bot" that Ziółko, Bochniak and Jankowski played against: OOPoker's, as described."""

from __future__ import annotations

from math import inf

from baxter_poker.holdem.betting import Action, Verb
from baxter_poker.holdem.equity import quick_chances
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.sklansky import describe_group, sklansky_group

BIG_BLINDS_BY_GROUP = {1: inf, 2: inf, 3: inf, 4: inf, 5: 4, 6: 4, 7: 1, 8: 1, 9: 0}
"""The most that it puts in before the flop."""
STRONG, FAIR = 0.8, 0.4
LIKELY_TIE = 0.5

_WHY = {
    **dict.fromkeys((Verb.BET, Verb.RAISE), "I am far ahead, so I want more chips in the pot."),
    Verb.CHECK: "I can stay in for nothing.",
    Verb.CALL: "My cards are good enough to pay this much.",
    Verb.FOLD: "My cards are not good enough to pay this much.",
}


class SmartPolicy:
    def __init__(self, seating: Seating) -> None:
        self._rng = seating.rng

    def decide(self, view: View) -> Decision:
        return self._after_the_flop(view) if view.board else self._before_the_flop(view)

    def _before_the_flop(self, view: View) -> Decision:
        options, group = view.options, sklansky_group(view.hole)
        most = BIG_BLINDS_BY_GROUP[group] * view.stakes.big_blind
        affordable = view.bets[view.seat] + options.to_call <= most
        action = options.check_or_call() if affordable else options.check_or_fold()
        return Decision(action, (_WHY[action.verb], describe_group(group)))

    def _after_the_flop(self, view: View) -> Decision:
        options, chances = view.options, quick_chances(view.hole, view.board, view.opponents)
        cheap = 3 * options.to_call <= view.stacks[view.seat]
        if chances.win > STRONG:
            action = self._press(view)
        elif (chances.win > FAIR and cheap) or chances.tie > LIKELY_TIE:
            action = options.check_or_call()
        else:
            action = options.check_or_fold()
        figures = f"Against random hands, my cards win {chances.win:.0%} and tie {chances.tie:.0%}."
        return Decision(action, (_WHY[action.verb], figures))

    def _press(self, view: View) -> Action:
        options, roll = view.options, self._rng.random()
        if roll < 0.5:
            return options.raise_to(self._rng.randint(options.min_raise_to, options.max_raise_to))
        return options.raise_to(options.max_raise_to) if roll < 0.75 else options.check_or_call()
