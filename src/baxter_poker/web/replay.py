"""Turns the records of a net's runs into steps that the page can show."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby
from typing import Iterator

import msgspec

from baxter_poker.errors import InputError
from baxter_poker.interfaces.table_state import NetRun
from baxter_poker.petri.drawing import draw
from baxter_poker.petri.engine import Engine, Run
from baxter_poker.petri.net import Net
from baxter_poker.petri.slicing import Slice
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies.firing import DEBT, SCORE, is_caption, score_of

_parse = lru_cache(maxsize=4)(parse_tina)


class Step(msgspec.Struct, frozen=True):
    """A transition firing, once or several times in a row."""

    transition: str
    times: int
    label: str
    module: str
    time: float
    """The net's clock after the last of these firings."""
    tokens: tuple[tuple[str, int], ...]
    """What each place that changed holds afterwards."""
    points: float | None = None
    """The hand's score afterwards, if this step added to it or took from it."""


class Replay(msgspec.Struct, frozen=True):
    name: str
    drawing: int
    """An index into the review's `drawings`."""
    start: tuple[tuple[str, int], ...]
    steps: tuple[Step, ...]
    meanings: dict[str, str]
    """The labels of the places."""


class Review(msgspec.Struct, frozen=True):
    replays: tuple[Replay | None, ...]
    """One for each decision. None where no net ran, or the record does not fit its net."""
    drawings: tuple[str, ...]
    """Each once, as SVG with no tokens, less the modules that could play no part in a run."""


@lru_cache(maxsize=1)
def review(records: tuple[NetRun, ...]) -> Review:
    """The runs behind one hand's decisions."""
    drawings: list[str] = []
    replays = tuple(_replay(record, drawings) if record.net else None for record in records)
    return Review(replays, tuple(drawings))


def _replay(record: NetRun, drawings: list[str]) -> Replay | None:
    marking = dict(zip(record.places, record.tokens))
    try:
        net = _parse(record.net)
        steps = tuple(_steps(net, Engine(net).start(marking), record.transitions))
    except InputError:
        return None  # the game goes on, and the page still has the reasons
    part = Slice(net, marking, unknown=())
    busy = {net.transitions[name].module for name in part.transitions}
    idle = frozenset(one.module for one in net.transitions.values()) - busy if busy else frozenset()
    drawing = _draw(record.net, idle)
    if drawing not in drawings:
        drawings.append(drawing)
    shown = (place for place in marking if part.uses(place) or net.places[place].module not in idle)
    start = tuple((place, marking[place]) for place in shown)
    meanings = {name: place.label for name, place in net.places.items() if place.label}
    return Replay(net.name, drawings.index(drawing), start, steps, meanings)


@lru_cache(maxsize=8)
def _draw(text: str, idle_modules: frozenset[str]) -> str:
    net = _parse(text)
    return draw(net.with_marking(dict.fromkeys(net.places, 0)), without=idle_modules)


def _steps(net: Net, run: Run, fired: tuple[str, ...]) -> Iterator[Step]:
    for name, repeats in groupby(fired):
        times = len(list(repeats))
        for _ in range(times):
            run.fire(name)
        transition, marking = net.transitions[name], run.marking
        tokens = tuple((place, marking.get(place, 0)) for place in transition.effect)
        label = transition.label[1:-1] if is_caption(transition.label) else transition.label
        scored = SCORE in net.places and not transition.effect.keys().isdisjoint((SCORE, DEBT))
        points = score_of(marking) if scored else None
        yield Step(name, times, label, transition.module, float(run.now), tokens, points)
