"""A player whose pre-flop decision is a Petri net's."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, Street
from baxter_poker.holdem.cards import DECK, Cards, format_cards
from baxter_poker.holdem.view import View
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.net import Net
from baxter_poker.petri.tina import format_tina
from baxter_poker.policies.base import Decision, Firing, Seating
from baxter_poker.policies.firing import NetRunner
from baxter_poker.policies.pot_odds import play_by_equity

RANK_PLACES = ("card1", "card2")
SUIT_PLACES = ("clubs", "diamonds", "hearts", "spades")
DECISIONS = ("bet", "call", "fold")
TOKENS_PER_POINT = 2
OPENING_RAISE = 3
"""In big blinds, where the game leaves a choice."""


class Verdict(NamedTuple):
    decision: str
    """One of `DECISIONS`."""
    score: float | None
    """None if the net has no place called `score`."""
    reasons: tuple[str, ...]
    firing: Firing


class NetPolicy:
    """Enters a pot if its net says so, and plays later streets by equity and pot odds.

    It learns nothing and uses no chance, so any number of seats can share one.
    """

    def __init__(self, text: str) -> None:
        self._runner = NetRunner(text, DECISIONS)
        self.net = self._runner.net
        self._verdicts: dict[frozenset[int], Verdict] = {}

    def decide(self, view: View) -> Decision:
        verdict = self.verdict(view.hole)
        if view.street is not Street.PREFLOP:
            return play_by_equity(view)._replace(score=verdict.score)
        action, remarks = _act_on(verdict.decision, view)
        return Decision(action, verdict.reasons + remarks, verdict.score, verdict.firing)

    def verdict(self, hole: Cards) -> Verdict:
        """What the net makes of two cards. It runs once for each hand, and is remembered."""
        hand = frozenset(hole)
        if hand not in self._verdicts:
            self._verdicts[hand] = self._run(hole)
        return self._verdicts[hand]

    def _run(self, hole: Cards) -> Verdict:
        decision, marking, reasons, firing = self._runner.run(hand_as_tokens(hole, self.net))
        if "score" not in self.net.places:
            return Verdict(decision, None, (*reasons, f"The net fires {decision}."), firing)
        score = (marking.get("score", 0) - marking.get("debt", 0)) / TOKENS_PER_POINT
        summary = f"The hand scores {score:g}, and the net fires {decision}."
        return Verdict(decision, score, (*reasons, summary), firing)


def load_net_policy(path: Path, seating: Seating) -> NetPolicy:
    """A user's own net, once it is shown to reach exactly one decision for every hand."""
    return _checked(format_tina(load_net(path)), str(path))


def hand_as_tokens(hole: Cards, net: Net) -> dict[str, int]:
    """The marking of those of the given places that the net has."""
    # By suit, so that the order of the deal cannot change the answer.
    cards = sorted(hole, key=lambda card: (card.suit, card.rank))
    tokens = {place: card.rank + 2 for place, card in zip(RANK_PLACES, cards)}
    for suit, place in enumerate(SUIT_PLACES):
        tokens[place] = sum(card.suit == suit for card in cards)
    return {place: count for place, count in tokens.items() if place in net.places}


@lru_cache(maxsize=16)
def _checked(text: str, source: str) -> NetPolicy:
    # The check loads numba, which the nets that we ship can do without.
    from baxter_poker.policies.net_check import DecisionCheck

    policy = NetPolicy(text)
    net = policy.net
    if net.transitions.keys().isdisjoint(DECISIONS):
        raise InputError(f"{source} has no decision; name a transition {' or '.join(DECISIONS)}")
    check = DecisionCheck(net, DECISIONS)
    for hole in combinations(reversed(DECK), 2):
        try:
            check.verify({**net.marking, **hand_as_tokens(hole, net)})
        except InputError as fault:
            hand = format_cards(hole, "")
            raise InputError(
                f"{source} must reach exactly one decision for {hand}, but {fault}; "
                f"step through it with `baxter-poker petri run --choose --hole {hand}`"
            ) from None
    return policy


def _act_on(decision: str, view: View) -> tuple[Action, tuple[str, ...]]:
    """The action for a net's decision, and a remark wherever the two differ."""
    options, big_blind = view.options, view.stakes.big_blind
    if decision == "fold":
        return options.check_or_fold(), () if options.to_call else ("But a check is free.",)
    if decision == "call":
        return options.check_or_call(), ()
    if max(view.bets) > big_blind:
        return options.check_or_call(), ("The pot is raised already, so a call stays in it.",)
    return options.raise_to(OPENING_RAISE * big_blind), ()
