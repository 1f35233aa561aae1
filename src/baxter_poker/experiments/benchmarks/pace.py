"""How long a limit hand to a showdown takes, without the person's own time."""

from __future__ import annotations

from statistics import median
from typing import Iterator

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.table import against_call

_GAMES = (
    ("Baxter deals", ("--dealer", "baxter"), 330),
    ("the person deals", (), 100),
    ("the person deals, with no screen", ("--no-screen",), None),
)


def measure(quick: bool) -> Iterator[Figure]:
    for name, options, target in _GAMES:
        played = against_call("--hands", "2" if quick else "7", "--no-ros", *options)
        seconds = played.showdown_seconds()
        note = f"of {len(seconds)} showdowns"
        yield Figure(f"median hand, {name}", median(seconds), "robot s", at_most=target, note=note)
