"""The strong players' decisions and memory, and the trainer beside OpenSpiel's CFR+."""

from __future__ import annotations

from itertools import islice
from random import Random
from typing import Callable, Iterator

import numpy as np

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.experiments.benchmarks.figure import Figure, peak_megabytes
from baxter_poker.experiments.benchmarks.timing import TimedPolicy, processor_seconds
from baxter_poker.holdem.betting import Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import load_policy
from baxter_poker.training.cfr.small_games import LEDUC
from baxter_poker.training.cfr.trainer import Trainer

LEDUC_GOAL = 0.005
_CHECK_EVERY = 10
_STACKS = (40, 16)
"""One is short, so that the dearer decisions about all-ins are among those timed."""


def measure(quick: bool) -> Iterator[Figure]:
    for name in ("cfr", "adaptive"):
        slow = _slow_decision(name, hands=200 if quick else 1_000)
        yield Figure(f"{name} decision, 99th percentile", 1000 * slow, "ms", at_most=200)
    yield Figure("peak memory while playing", peak_megabytes(), "MB", at_most=500)
    ours, theirs = _our_leduc_seconds(), _open_spiel_leduc_seconds()
    yield Figure(f"Leduc solved to {LEDUC_GOAL}", ours, "s")
    ratio, note = (theirs / ours, "") if theirs else (None, "pip install open_spiel")
    yield Figure("sooner than OpenSpiel's CFR+", ratio, "times", at_least=5, note=note)


def _slow_decision(name: str, hands: int) -> float:
    timed = TimedPolicy(load_policy(name, Seating(Random(0))))
    rival = load_policy("loose-aggressive", Seating(Random(1)))
    for number, cards in enumerate(islice(deals(seed=0), hands)):
        play_hand(Stakes(), _STACKS, (timed, rival) if number % 2 else (rival, timed), cards)
    return float(np.percentile(timed.deciding, 99))


def _our_leduc_seconds() -> float:
    Trainer(LEDUC.for_training()).run(1)  # compiling is not timed, nor is OpenSpiel's
    trainer = Trainer(LEDUC.for_training())
    return _seconds_to_goal(
        lambda: trainer.run(1), lambda: LEDUC.exploitability(trainer.average_strategy())
    )


def _open_spiel_leduc_seconds() -> float | None:
    try:
        import pyspiel
    except ImportError:
        return None
    game = pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    return _seconds_to_goal(
        solver.evaluate_and_update_policy,
        lambda: pyspiel.exploitability(game, solver.average_policy()),
    )


def _seconds_to_goal(iterate: Callable[[], None], exploitability: Callable[[], float]) -> float:
    """On one core, without the time spent measuring."""
    seconds = 0.0
    while exploitability() > LEDUC_GOAL:
        seconds += sum(processor_seconds(iterate) for _ in range(_CHECK_EVERY))
    return seconds
