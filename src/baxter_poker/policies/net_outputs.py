"""The transitions by which a policy's net answers, and the actions that they stand for."""

from __future__ import annotations

import re

from baxter_poker.holdem.betting import Action, Street
from baxter_poker.holdem.view import View
from baxter_poker.petri.net import Net
from baxter_poker.policies.pot_odds import BET_SIZE, raise_by_pot

FIRST_DECISIONS = ("bet", "call", "fold")
"""All that the first nets had, to which any other name was an ordinary transition's."""
VERBS = ("fold", "check", "call", "bet", "raise")
OPENING_RAISE = 3
"""In big blinds, where the game leaves a choice."""

_DECISION = re.compile(rf"({'|'.join(VERBS)})(?:_([0-9]{{1,9}})(?=_|$))?(?:_.*)?", re.DOTALL)


def decisions_of(net: Net) -> list[str]:
    """Transitions such as `fold`, `call_with_a_draw` and `raise_75`."""
    return [name for name in net.transitions if _DECISION.fullmatch(name)]


class Output:
    """What one decision does at the table."""

    def __init__(self, name: str) -> None:
        [(self._verb, percent)] = _DECISION.findall(name)
        self._size = int(percent) / 100 if percent else None

    def act(self, view: View) -> tuple[Action, str]:
        """The nearest legal action, and a remark if that is not what the net asked for."""
        options = view.options
        if self._verb == "fold":
            return options.check_or_fold(), "" if options.to_call else "But a check is free."
        if self._verb == "check":
            return options.check_or_fold(), "But I will not pay to stay." if options.to_call else ""
        if self._verb == "call":
            return options.check_or_call(), ""
        blind = view.stakes.big_blind if view.street is Street.PREFLOP else 0
        if self._verb == "bet" and max(view.bets) > blind:
            return options.check_or_call(), "The stakes are up already, so I just stay in."
        if not options.can_raise:
            return options.check_or_call(), "No raise is allowed, so I just stay in."
        if self._size is None and blind and max(view.bets) <= blind:
            return options.raise_to(OPENING_RAISE * blind), ""
        return raise_by_pot(view, BET_SIZE if self._size is None else self._size), ""
