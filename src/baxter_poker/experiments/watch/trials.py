"""Errands of one arm, watched by the other, with and without a hand."""

from __future__ import annotations

import math
from contextlib import closing
from copy import deepcopy
from random import Random
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from baxter_poker.experiments.watch.stage import LENS, Reach, Stage
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.robot import COMMAND_PERIOD
from baxter_poker.perception.hand_watch import WATCH_PERIOD, FixedWatch, HandWatch
from baxter_poker.sim.world.room import PLAIN, TOPS, Room, Top, draw_room
from baxter_poker.sim.world.scene import Attire
from baxter_poker.table.layout import SIDES, Table

_PALE, _BROWN, _DARK = (0.93, 0.78, 0.7), (0.55, 0.36, 0.24), (0.2, 0.13, 0.1)
_BLACK, _WHITE = (0.06, 0.06, 0.07), (0.92, 0.92, 0.9)


def attires_for(top: Top) -> dict[str, Attire]:
    red, green, blue = np.clip(np.add(top.colour, (0.02, -0.01, -0.02)), 0, 1)
    alike = (red, green, blue)
    return {
        "pale skin": Attire(_PALE, None),
        "brown skin": Attire(_BROWN, None),
        "dark skin": Attire(_DARK, None),
        "white sleeve": Attire(_DARK, _WHITE),
        "red sleeve": Attire(_PALE, (0.7, 0.1, 0.1)),
        "sleeve like the cloth": Attire(_BROWN, alike),
        "black glove": Attire(_PALE, _BLACK, _BLACK),
        "white glove": Attire(_DARK, _WHITE, _WHITE),
        "blue glove": Attire(_BROWN, None, (0.25, 0.45, 0.85)),
        "glove like the cloth": Attire(_BROWN, alike, alike),
    }


ATTIRES = attires_for(PLAIN.top)


class Span(NamedTuple):
    """The ranges from which a `Reach` is drawn, in metres; `aside` is from the table's middle."""

    over: tuple[float, float]
    height: tuple[float, float]
    aside: tuple[float, float] = (0.0, 0.3)


IN_REACH = {
    "5 cm over, up to 5 cm high": Span((0.05, 0.05), (0.0, 0.05)),
    "10 cm over, up to 12 cm high": Span((0.1, 0.1), (0.0, 0.12)),
    "20 to 30 cm over, up to 12 cm high": Span((0.2, 0.3), (0.0, 0.12)),
}
"""Where the arm's camera is meant to notice every hand. The other spans are its blind spots."""
SPANS = {
    **IN_REACH,
    "5 cm over, 5 to 12 cm high": Span((0.05, 0.05), (0.05, 0.12)),
    "20 to 30 cm over, 12 to 30 cm high": Span((0.2, 0.3), (0.12, 0.3)),
    "10 cm over, 30 to 60 cm aside": Span((0.1, 0.1), (0.0, 0.05), (0.3, 0.6)),
}
NO_HAND = "no hand over the line"
_AT_HOME = Span((-0.2, -0.02), (0.0, 0.1))
_PUSHED = (0.03, math.radians(3))
_FRAMES_APART = round(WATCH_PERIOD / COMMAND_PERIOD)


class Trial(NamedTuple):
    span: str
    """Empty if no hand was over the line."""
    attire: str
    top: str
    arm: Watch
    extra: Watch


class Row(NamedTuple):
    """Of so many frames, those on which each camera would have halted the arms."""

    name: str
    frames: int
    arm: int
    extra: int


def tally(trials: Sequence[Trial]) -> list[Row]:
    groups = {
        NO_HAND: [trial for trial in trials if not trial.span],
        **{span: [trial for trial in trials if trial.span == span] for span in SPANS},
        **{a: [t for t in trials if t.attire == a and t.span in IN_REACH] for a in ATTIRES},
    }
    for top in TOPS if len({trial.top for trial in trials}) > 1 else ():
        groups[f"table top: {top}"] = [t for t in trials if t.top == top and t.span in IN_REACH]
    return [
        Row(
            name,
            len(group),
            sum(_halts(t.arm, t) for t in group),
            sum(_halts(t.extra, t) for t in group),
        )
        for name, group in groups.items()
    ]


def _halts(verdict: Watch, trial: Trial) -> bool:
    """Blindness counts as a false stop, but earns nothing when there is a hand."""
    return verdict.hand or (verdict.blind and not trial.span)


def run_trials(
    table: Table, errands: int, rng: np.random.Generator, drawn_rooms: bool = False
) -> Iterator[Trial]:
    """On every other pair of errands the table is 3 cm and 3 degrees from its file.

    With `drawn_rooms`, each errand is in a room of its own.
    """
    if not drawn_rooms:
        yield from _in_a_room(table, PLAIN, range(errands), rng)
        return
    for errand in range(errands):
        room = draw_room(Random(int(rng.integers(2**32))), table)
        yield from _in_a_room(table, room, range(errand, errand + 1), rng)


def _in_a_room(
    table: Table, room: Room, errands: range, rng: np.random.Generator
) -> Iterator[Trial]:
    with closing(Stage(table, list(attires_for(room.top).values()), rng, room)) as stage:
        for errand in errands:
            if errand % 2 == 0 or errand == errands.start:
                stage.push_table(*(_PUSHED if errand % 4 >= 2 else (0, 0)))
            stage.lay_pieces()
            yield from _errand(stage, table, errand, rng)


def _errand(stage: Stage, table: Table, errand: int, rng: np.random.Generator) -> Iterator[Trial]:
    """Each moment is judged twice: with a hand in its own zone or none, and with one reaching.

    The second is judged by a copy of the watches, so that they learn only from the first.
    """
    watcher = SIDES[errand % 2]
    way, lateness = stage.errand(watcher), int(rng.integers(_FRAMES_APART + 1))
    calm = HandWatch(stage.urdf, table), FixedWatch(stage.overhead_region(), table)
    for now in range(0, len(way), _FRAMES_APART):
        stage.relight()
        for (watch, fixed), name in ((calm, ""), (deepcopy(calm), str(rng.choice(list(SPANS))))):
            reach = _draw(SPANS.get(name, _AT_HOME), table, rng)
            stage.show_hand(reach if name or rng.integers(2) else None)
            image = stage.frame(watcher, way[max(now - lateness, 0)])
            verdict = watch.judge(watcher, image, LENS, way[now])
            extra = fixed.judge(stage.overhead_frame())
            yield Trial(name, list(ATTIRES)[reach.attire], stage.room.top.kind, verdict, extra)


def _draw(span: Span, table: Table, rng: np.random.Generator) -> Reach:
    y = sum(table.surface.y) / 2 + rng.uniform(*span.aside) * rng.choice([-1, 1])
    over, height, yaw = rng.uniform(*span.over), rng.uniform(*span.height), rng.uniform(-0.4, 0.4)
    return Reach(over, y, height, yaw, int(rng.integers(len(ATTIRES))))
