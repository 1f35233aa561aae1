"""Seating a user's own net, once it is shown to reach exactly one decision for every input."""

from __future__ import annotations

import logging
import multiprocessing
from functools import lru_cache
from itertools import combinations, groupby
from pathlib import Path
from typing import Iterator, Mapping, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, format_cards
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.net import Marking, Net
from baxter_poker.petri.slicing import Slice
from baxter_poker.petri.tina import format_tina, parse_tina
from baxter_poker.policies.base import Seating
from baxter_poker.policies.net import NetPolicy
from baxter_poker.policies.net_check import DecisionCheck
from baxter_poker.policies.net_inputs import (
    CARD_PLACES,
    card_tokens,
    inputs_of,
    possible_values,
    warnings_about,
)
from baxter_poker.policies.net_outputs import FIRST_DECISIONS, VERBS, decisions_of

_log = logging.getLogger(__name__)


class InputClass(NamedTuple):
    """One of the inputs that a net cannot tell apart."""

    hole: str
    """Empty where the cards make no difference."""
    others: Marking
    marking: Marking


class Proof(NamedTuple):
    decisions: list[str]
    classes: int
    never_fired: list[str]


def load_net_policy(path: Path, seating: Seating) -> NetPolicy:
    return _checked(format_tina(load_net(path)), str(path))


def prove(net: Net, source: str) -> Proof:
    """Follow every run for every class of input. An InputError says how one goes wrong."""
    if multiprocessing.parent_process() is None:  # or each of the arena's workers would repeat it
        for warning in warnings_about(net):
            _log.warning("%s: %s", source, warning)
    decisions = decisions_of(net)
    if not decisions:
        raise InputError(f"{source} has no decision; name a transition {' or '.join(VERBS)}")
    first = [name for name in decisions if name in FIRST_DECISIONS]
    if first and first != decisions and not inputs_of(net):
        try:  # a net that was sound before `check` and `raise` meant anything plays as it did
            return _prove(net, first, source)
        except InputError:
            pass
    return _prove(net, decisions, source)


@lru_cache(maxsize=16)
def _checked(text: str, source: str) -> NetPolicy:
    return NetPolicy(text, prove(parse_tina(text), source).decisions)


def _prove(net: Net, decisions: list[str], source: str) -> Proof:
    check, classes = DecisionCheck(net, decisions), 0
    for hole, others, marking in _split(net, {}, inputs_of(net)):
        classes += 1
        try:
            check.verify(marking)
        except InputError as fault:
            counts = [f"{place}={count}" for place, count in others.items()]
            case = " ".join(filter(None, [hole, *counts])) or "any hand"
            options = f" --hole {hole}" * bool(hole) + "".join(f" --mark {one}" for one in counts)
            raise InputError(
                f"{source} must reach exactly one decision for {case}, but {fault}; "
                f"step through it with `baxter-poker petri run {source} --choose{options}`"
            ) from None
    return Proof(decisions, classes, [name for name in net.transitions if name not in check.fired])


def _split(net: Net, settled: Mapping[str, range], unknown: list[str]) -> Iterator[InputClass]:
    """Each input that is settled rules out transitions, and so may make others irrelevant."""
    known = {name: values[0] for name, values in settled.items()}
    marking = {**net.marking, **known}
    part = Slice(net, marking, {*unknown, *CARD_PLACES})
    relevant = [name for name in unknown if part.uses(name)]
    if relevant:
        name, *rest = relevant
        for values in _classes(part, name, possible_values(name, settled)):
            yield from _split(net, {**settled, name: values}, rest)
        return
    cards = [place for place in CARD_PLACES if part.uses(place)]
    if not cards:
        yield InputClass("", known, marking)
        return
    seen = set()
    for hole in combinations(reversed(DECK), 2):
        tokens = tuple(part.least_alike(place, card_tokens(hole)[place]) for place in cards)
        if tokens not in seen:
            seen.add(tokens)
            yield InputClass(format_cards(hole, ""), known, {**marking, **dict(zip(cards, tokens))})


def _classes(part: Slice, name: str, values: range) -> Iterator[range]:
    for _, alike in groupby(values, lambda count: part.least_alike(name, count)):
        counts = list(alike)
        yield range(counts[0], counts[-1] + 1)
