"""The places through which a policy's net is told about the hand."""

from __future__ import annotations

from difflib import get_close_matches
from functools import lru_cache
from typing import Callable, Iterator, Mapping, NamedTuple

from baxter_poker.holdem.betting import LIMIT_CAP, Street
from baxter_poker.holdem.cards import Cards
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.evaluator import HAND_CLASSES
from baxter_poker.holdem.hand import MAX_SEATS, MIN_SEATS
from baxter_poker.holdem.outs import class_of, draws
from baxter_poker.holdem.view import View
from baxter_poker.petri.net import Net
from baxter_poker.policies.pot_odds import pot_odds_if_all_call

RANK_PLACES = ("card1", "card2")
SUIT_PLACES = ("clubs", "diamonds", "hearts", "spades")
CARD_PLACES = RANK_PLACES + SUIT_PLACES

_ZERO = range(1)
_NARROWING = ("street", "raises", "pot_odds")
_NEAR = 0.8
"""How alike two names must be, as difflib measures it, for one to be a slip for the other."""


class Input(NamedTuple):
    values: range
    measure: Callable[[View], int]
    """It may give more than the last of `values`, which is then used."""


def _equity(view: View) -> float:
    return quick_equity(view.hole, view.board, view.opponents)


def _pot_odds(view: View) -> int:
    return max(round(100 * pot_odds_if_all_call(view)), 1) if view.options.to_call else 0


def _call_return(view: View) -> int:
    return int(100 * _equity(view) / pot_odds_if_all_call(view)) if view.options.to_call else 0


INPUTS = {
    "street": Input(range(len(Street)), lambda view: int(view.street)),
    "position": Input(range(MAX_SEATS), lambda view: view.folded[view.seat + 1 :].count(False)),
    "players_left": Input(range(MIN_SEATS, MAX_SEATS + 1), lambda view: view.opponents + 1),
    "raises": Input(range(LIMIT_CAP + 1), lambda view: view.raises),
    "made_hand": Input(range(len(HAND_CLASSES)), lambda view: class_of(view.hole + view.board)),
    "draws": Input(range(16), lambda view: len(draws(view.hole, view.board))),
    "pot_odds": Input(range(51), _pot_odds),
    "call_return": Input(range(201), _call_return),
    "equity": Input(range(101), lambda view: int(100 * _equity(view))),
}
"""All but the cards. docs/petri-nets.md says what each means."""


def possible_values(name: str, settled: Mapping[str, range]) -> range:
    """What an input can be, when those before it in `INPUTS` are within these ranges."""
    street, raises, odds = (settled.get(one, INPUTS[one].values) for one in _NARROWING)
    values = INPUTS[name].values
    free = odds == _ZERO or (raises == _ZERO and Street.PREFLOP not in street)
    if name in ("pot_odds", "call_return") and free:
        return _ZERO
    if name == "pot_odds" and 0 not in raises:
        return values[1:]
    if name == "made_hand" and street == _ZERO:
        return values[:2]
    if name == "draws" and Street.FLOP not in street and Street.TURN not in street:
        return _ZERO
    return values


def inputs_of(net: Net) -> list[str]:
    """Those of `INPUTS` that the net has.

    A place that the net marks or fills is its own, whatever its name: there were nets before
    there were these inputs.
    """
    own = net.marking.keys() | _filled(net)
    return [name for name in INPUTS if name in net.places and name not in own]


def hand_as_tokens(hole: Cards, net: Net) -> dict[str, int]:
    """The marking of those of `CARD_PLACES` that the net has."""
    return {place: count for place, count in card_tokens(hole).items() if place in net.places}


@lru_cache(maxsize=None)
def card_tokens(hole: Cards) -> dict[str, int]:
    # By suit, so that the order of the deal cannot change the answer.
    cards = sorted(hole, key=lambda card: (card.suit, card.rank))
    tokens = {place: card.rank + 2 for place, card in zip(RANK_PLACES, cards)}
    for suit, place in enumerate(SUIT_PLACES):
        tokens[place] = sum(card.suit == suit for card in cards)
    return tokens


def warnings_about(net: Net) -> Iterator[str]:
    """A sentence for each place that looks as if it was meant to be an input, and is not one."""
    given, filled = {*inputs_of(net), *CARD_PLACES}, _filled(net)
    absent = [name for name in (*INPUTS, *CARD_PLACES) if name not in net.places]
    read = {place for one in net.transitions.values() for place in (*one.needs, *one.inhibitors)}
    for place in net.places:
        if place in given:
            continue
        if place in INPUTS and place in read:
            cause = "a transition fills it" if place in filled else "it starts with tokens"
            yield f"the place {place!r} is not an input, since {cause}; leave it empty"
        elif place not in filled and (meant := _nearest(place, absent, net)):
            yield f"the place {place!r} is not an input; did you mean {meant!r}?"


def _nearest(place: str, names: list[str], net: Net) -> str | None:
    typed = place.casefold()
    near = get_close_matches(typed, names, 1, _NEAR)
    if not net.places[place].tokens:  # so it stays empty, which is of no use
        near += [name for name in names if name in typed or typed in name.split("_")]
    return next(iter(near), None)


def _filled(net: Net) -> set[str]:
    effects = (transition.effect for transition in net.transitions.values())
    return {place for effect in effects for place, change in effect.items() if change > 0}
