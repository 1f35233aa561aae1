"""The game at the table: Baxter's pace in robot time, and the simulation's in real time."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Iterator, NamedTuple

import psutil

from baxter_poker.errors import PokerError
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.game.journal import JOURNAL_FILE, Event, read_journal


class Played(NamedTuple):
    over_ros: bool
    times_real_time: float
    """Robot seconds for each second of the whole command, its start included."""
    peak_megabytes: float
    """The resident sizes of all its processes, added up."""
    journal: list[Event]


def measure(quick: bool) -> Iterator[Figure]:
    hands = "1" if quick else "3"
    alone, graph = play("--hands", hands, "--no-ros"), play("--hands", hands)
    journal = graph.journal if graph.over_ros else alone.journal
    yield Figure(
        "reading both hole cards, slowest", max(_hole_reads(journal)), "robot s", at_most=25
    )
    yield Figure("each chip of a run, slowest", max(_chips_in_runs(journal)), "robot s", at_most=6)
    yield Figure("one process", alone.times_real_time, "times real time", at_least=3)
    if graph.over_ros:
        yield Figure("the ROS graph", graph.times_real_time, "times real time", at_least=1)
        yield Figure("the ROS graph's memory", graph.peak_megabytes, "MB", at_most=2000)
    else:
        yield Figure("the ROS graph", None, "times real time", note="ROS is not installed")


def play(*words: str) -> Played:
    """Run `play` against `call` as a user would, and watch its processes."""
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "baxter_poker",
            "play",
            "--opponent",
            "call",
            "--seed",
            "1",
        ]
        command += ["--json", "--port", "0", "--log", folder, *words]
        peak = 0
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
            while game.poll() is None:
                with suppress(psutil.Error):
                    family = [psutil.Process(game.pid), *psutil.Process(game.pid).children(True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                time.sleep(0.5)
            out, err = game.communicate()
        if game.returncode:
            raise PokerError(f"the benchmark's game failed: {err.decode().splitlines()[-1]}")
        result, journal = json.loads(out), list(read_journal(Path(folder) / JOURNAL_FILE))
    speed = result["robot_seconds"] / result["wall_seconds"]
    return Played(result["ros"], speed, peak / 1e6, journal)


def _goals(journal: list[Event]) -> Iterator[tuple[str, str, float, float]]:
    """Each goal's skill and spot, and when it began and ended."""
    goals, ends = ([e for e in journal if e["event"] == name] for name in ("goal", "done"))
    for asked, done in zip(goals, ends):
        yield asked["goal"]["skill"], asked["goal"]["spot"], asked["time"], done["time"]


def _hole_reads(journal: list[Event]) -> Iterator[float]:
    """From reaching for the first card until the second is back."""
    reached = 0.0
    for skill, spot, began, ended in _goals(journal):
        if (skill, spot) == ("hover", "baxter_cards.0"):
            reached = began
        elif (skill, spot) == ("place", "baxter_cards.1"):
            yield ended - reached


def _chips_in_runs(journal: list[Event]) -> Iterator[float]:
    """From letting go of one chip until letting go of the next."""
    goals = list(_goals(journal))
    for (_, first, _, released), (_, second, _, ended) in zip(goals, goals[3:]):
        if first == second == "baxter_bet":
            yield ended - released
