"""How long a limit hand to a showdown takes on a calibrated robot, without the person's time."""

from __future__ import annotations

from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Iterator

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.table import SEED, against_call
from baxter_poker.experiments.robots import calibrate

_GAMES = (
    ("Baxter deals", ("--dealer", "baxter"), 329),
    ("the person deals", (), 87.4),
    ("the person deals, with no screen", ("--no-screen",), None),
)


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        table = Path(scratch, "table.yaml")
        calibrate(SEED, table)
        words = ("--hands", "2" if quick else "7", "--no-ros", "--table", str(table))
        for name, options, target in _GAMES:
            seconds = against_call(*words, *options).showdown_seconds()
            figure = Figure(f"median hand, {name}", median(seconds), "robot s", at_most=target)
            yield figure._replace(note=f"of {len(seconds)} showdowns")
        seconds = against_call(*words, "--chips", "virtual").showdown_seconds()
        figure = Figure("mean hand, with virtual chips", fmean(seconds), "robot s", at_most=45)
        yield figure._replace(note=f"of {len(seconds)} showdowns")
    game = against_call("--hands", "1", "--no-ros", "--policy", "call", "--chips", "virtual")
    name = "uncalibrated game of one hand, with virtual chips"
    yield Figure(name, game.result["robot_seconds"], "robot s", at_most=75)
