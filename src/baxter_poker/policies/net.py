"""A player whose decisions are a Petri net's."""

from __future__ import annotations

from functools import lru_cache
from typing import Collection, Mapping, NamedTuple

from baxter_poker.holdem.betting import Street
from baxter_poker.holdem.cards import Cards
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.view import View
from baxter_poker.petri.slicing import Slice
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies.base import Decision, Firing
from baxter_poker.policies.firing import SCORE, NetRunner, score_of
from baxter_poker.policies.net_inputs import CARD_PLACES, INPUTS, card_tokens, inputs_of
from baxter_poker.policies.net_outputs import Output, decisions_of
from baxter_poker.policies.pot_odds import (
    describe_equity,
    describe_price,
    play_by_equity,
    pot_odds_if_all_call,
)

_REMEMBERED_RUNS = 2**14


class Verdict(NamedTuple):
    decision: str
    """The transition that ended the run."""
    score: float | None
    """None if the net scored nothing."""
    why: str
    """The decision's label."""
    details: tuple[str, ...]
    transitions: tuple[str, ...]


class NetPolicy:
    """A net that is told only its cards plays before the flop; equity and pot odds do the rest.

    It learns nothing and uses no chance, so any number of seats can share one.
    """

    def __init__(self, text: str, decisions: Collection[str] = ()) -> None:
        self.net = net = parse_tina(text)
        self.inputs = inputs_of(net)
        self._text = text
        self._outputs = {name: Output(name) for name in decisions or decisions_of(net)}
        runner = NetRunner(text, self._outputs)
        streets = Street if self.inputs else [Street.PREFLOP]
        self._streets = {street: _OnStreet(runner, street, self.inputs) for street in streets}
        self._starting_hands: dict[Cards, Verdict] = {}

    def decide(self, view: View) -> Decision:
        part = self._streets.get(view.street)
        if part is None:
            return play_by_equity(view)._replace(score=self.verdict(view.hole).score)
        tokens = part.tokens(view)
        name, score, why, details, transitions = part.verdict(tokens)
        action, remark = self._outputs[name].act(view)
        why = f"{why} {remark}".strip() if why else f"My rules say to {action.verb.value} here."
        if score is None and SCORE in self.net.places:
            score = self.verdict(view.hole).score
        marking = (*part.fixed_tokens, *(item for item in tokens.items() if item[1]))
        reasons = (why, *_figures(view, tokens), *details)
        return Decision(action, reasons, score, Firing(self._text, marking, transitions))

    def verdict(self, hole: Cards) -> Verdict:
        """What the net makes of two cards before the flop, with its other inputs at their least."""
        if hole not in self._starting_hands:
            least = {name: source.values[0] for name, source in INPUTS.items()}
            tokens = {**least, **card_tokens(hole)}
            self._starting_hands[hole] = self._streets[Street.PREFLOP].verdict(tokens)
        return self._starting_hands[hole]


class _OnStreet:
    """The net on one street. It measures only the inputs that can matter there, and runs once for
    all the values of them that the net cannot tell apart."""

    def __init__(self, runner: NetRunner, street: Street, inputs: list[str]) -> None:
        net = runner.net
        cards = [place for place in CARD_PLACES if place in net.places]
        self._runner = runner
        known = {"street": int(street)} if "street" in inputs else {}
        unknown = [name for name in inputs if name not in known]
        part = Slice(net, {**net.marking, **known}, {*cards, *unknown})
        self._fixed = {**dict.fromkeys(cards, 0), **known}
        start = {**net.marking, **self._fixed}
        self.fixed_tokens = tuple((place, count) for place, count in start.items() if count)
        self._scores = SCORE in (net.places if street is Street.PREFLOP else part.filled)
        self._cards = [place for place in cards if part.uses(place)]
        self._measures = [
            (name, INPUTS[name].measure, INPUTS[name].values[-1])
            for name in unknown
            if part.uses(name)
        ]
        most = {**dict.fromkeys(self._cards, 14), **{name: top for name, _, top in self._measures}}
        self._alike = {
            name: [part.least_alike(name, count) for count in range(top + 1)]
            for name, top in most.items()
        }
        self._run = lru_cache(_REMEMBERED_RUNS)(self._fire)

    def tokens(self, view: View) -> dict[str, int]:
        tokens = {name: min(measure(view), most) for name, measure, most in self._measures}
        if self._cards:
            cards = card_tokens(view.hole)
            tokens.update((place, cards[place]) for place in self._cards)
        return tokens

    def verdict(self, tokens: Mapping[str, int]) -> Verdict:
        return self._run(*[alike[tokens[name]] for name, alike in self._alike.items()])

    def _fire(self, *counts: int) -> Verdict:
        given = {**self._fixed, **dict(zip(self._alike, counts))}
        name, marking, reasons, firing = self._runner.run(given)
        why = self._runner.reason_for(name)
        details = [reason for reason in reasons if reason != why]
        score = None
        if self._scores:
            score = score_of(marking)
            details.append(f"The hand scores {score:g}. (In the net, each token is half a point.)")
        return Verdict(name, score, why, tuple(details), firing.transitions)


def _figures(view: View, tokens: Mapping[str, int]) -> list[str]:
    """What the net was told about its chances."""
    figures = []
    if "equity" in tokens or "call_return" in tokens:
        equity = quick_equity(view.hole, view.board, view.opponents)
        figures.append(describe_equity(equity, view.opponents))
    if view.options.to_call and ("pot_odds" in tokens or "call_return" in tokens):
        figures.append(describe_price(view.options.to_call, pot_odds_if_all_call(view)))
    return figures
