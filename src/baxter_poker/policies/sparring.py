"""Sparring partners that never look at their cards."""

from __future__ import annotations

from functools import lru_cache

from baxter_poker.holdem.betting import FOLD, Action
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Seating


class CallPolicy:
    """Checks or calls, whatever it costs."""

    def __init__(self, seating: Seating) -> None:
        pass

    def decide(self, view: View) -> Decision:
        return Decision(view.options.check_or_call(), ("I always check or call.",))


class RaisePolicy:
    """Makes the smallest bet or raise whenever it may, and otherwise calls."""

    def __init__(self, seating: Seating) -> None:
        pass

    def decide(self, view: View) -> Decision:
        return Decision(view.options.raise_to(), ("I raise whenever I may.",))


class RandomPolicy:
    """Takes each legal kind of action equally often. A no-limit raise is up to the pot's size."""

    def __init__(self, seating: Seating) -> None:
        self._random = seating.rng.random

    def decide(self, view: View) -> Decision:
        options = view.options
        kinds = 1 + options.can_raise + (options.to_call > 0)
        roll = self._random() * kinds
        if roll < 1:
            action = options.check_or_call()
        elif roll < 2 and options.to_call:
            action = FOLD
        else:
            action = options.raise_to(options.min_raise_to + int(self._random() * view.pot))
        return _at_random(action)


@lru_cache(maxsize=256)
def _at_random(action: Action) -> Decision:
    return Decision(action, ("I choose at random.",))
