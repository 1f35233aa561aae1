"""How long a hand to a showdown takes, and how long the person waits, in robot time."""

from __future__ import annotations

from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from typing import Iterator, Optional, Tuple

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.table import SEED, against_call
from baxter_poker.experiments.robots import calibrate
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Seating

_Game = Tuple[str, Tuple[str, ...], Optional[int]]
"""Its name, the options of `play`, and the target."""

_GAMES: tuple[_Game, ...] = (
    ("the person deals", (), 65),
    ("with virtual chips", ("--chips", "virtual"), 45),
    ("Baxter deals", ("--dealer", "baxter"), 220),
    ("the person deals, with no screen", ("--no-screen",), None),
)
_ONE_HAND = ("--hands", "1", "--no-ros")
_ALL_IN = ("--dealer", "baxter", "--game", "no-limit", "--policy", f"{__name__}:AllIn")
_WHOLE_GAMES: tuple[_Game, ...] = (
    ("with virtual chips", ("--policy", "call", "--chips", "virtual"), 75),
    ("an all-in that Baxter deals", _ALL_IN, 420),
)


class AllIn:
    def __init__(self, seating: Seating) -> None:
        pass

    def decide(self, view: View) -> Decision:
        return Decision(view.options.raise_to(view.options.max_raise_to))


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        table = Path(scratch, "table.yaml")
        calibrate(SEED, table)
        words = ("--hands", "2" if quick else "7", "--no-ros", "--table", str(table))
        for name, options, target in _GAMES:
            game = against_call(*words, *options)
            seconds = game.showdown_seconds()
            figure = Figure(f"mean hand, {name}", fmean(seconds), "robot s", at_most=target)
            yield figure._replace(note=f"of {len(seconds)} showdowns")
            if not options:
                wait = quantiles(game.waits(), n=10)[-1]
                yield Figure("nine in ten of those waits are under", wait, "robot s", at_most=20)
        [all_in] = against_call(*_ONE_HAND, *_ALL_IN, "--table", str(table)).showdown_seconds()
        yield Figure("an all-in that Baxter deals", all_in, "robot s", at_most=330)
    for name, options, target in _WHOLE_GAMES:
        whole = against_call(*_ONE_HAND, *options).result["robot_seconds"]
        yield Figure(f"uncalibrated game of one hand, {name}", whole, "robot s", at_most=target)
