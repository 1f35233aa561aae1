"""The game at the table: Baxter's pace in robot time, and the simulation's in real time."""

from __future__ import annotations

from typing import Iterator

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.games import Played, play
from baxter_poker.records.journal import Event

SEED = 1


def against_call(*words: str) -> Played:
    return play("--opponent", "call", "--seed", str(SEED), *words)


def measure(quick: bool) -> Iterator[Figure]:
    hands = "1" if quick else "3"
    alone, graph = against_call("--hands", hands, "--no-ros"), against_call("--hands", hands)
    journal = graph.journal if graph.result["ros"] else alone.journal
    slowest = max(_hole_reads(journal))
    yield Figure("reading both hole cards, slowest", slowest, "robot s", at_most=25)
    yield Figure("each chip of a run, slowest", max(_chips_in_runs(journal)), "robot s", at_most=6)
    yield Figure("one process", alone.times_real_time, "times real time", at_least=3)
    if graph.result["ros"]:
        yield Figure("the ROS graph", graph.times_real_time, "times real time", at_least=1)
        yield Figure("the ROS graph's memory", max(graph.megabytes), "MB", at_most=1500)
    else:
        yield Figure("the ROS graph", None, "times real time", note="ROS is not installed")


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
    goals = [goal for goal in _goals(journal) if goal[0] not in ("hover", "pick", "ready")]
    for (_, first, _, released), (_, second, _, ended) in zip(goals, goals[1:]):
        if first == second == "baxter_bet":
            yield ended - released
