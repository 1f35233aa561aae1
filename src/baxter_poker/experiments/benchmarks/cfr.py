"""The strong players' decisions and memory, and the trainer beside OpenSpiel's CFR+."""

from __future__ import annotations

import time
from itertools import cycle
from random import Random
from typing import Callable, Iterator

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.match import Match, play_match
from baxter_poker.experiments.benchmarks.figure import Figure, peak_megabytes
from baxter_poker.experiments.benchmarks.timing import TimedPolicy, processor_seconds
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import load_policy
from baxter_poker.training.cfr.small_games import LEDUC
from baxter_poker.training.cfr.trainer import Trainer

LEDUC_GOAL = 0.005
_CHECK_EVERY = 10
_STACKS = ((200, 200), (200, 71), (40, 16))
"""Each new depth has its opening solved afresh, and a short one has no blueprint."""


def measure(quick: bool) -> Iterator[Figure]:
    for game in Game:
        for name in ("cfr", "adaptive"):
            slowest = _slowest_decision(name, game, hands=3 if quick else 18)
            yield Figure(f"{name} in {game.value}, slowest at the table", slowest, "s", at_most=2)
        hands = 20 if quick else 200
        seconds = processor_seconds(play_match, Match(("cfr", "cases"), Stakes(game), hands=hands))
        yield Figure(f"cfr in {game.value}, in the arena", hands / seconds, "hands/s", at_least=10)
    yield Figure("peak memory while playing", peak_megabytes(), "MB", at_most=1000)
    ours, theirs = _our_leduc_seconds(), _open_spiel_leduc_seconds()
    yield Figure(f"Leduc solved to {LEDUC_GOAL}", ours, "s")
    ratio, note = (theirs / ours, "") if theirs else (None, "pip install open_spiel")
    yield Figure("sooner than OpenSpiel's CFR+", ratio, "times", at_least=5, note=note)


def _slowest_decision(name: str, game: Game, hands: int) -> float:
    policy = load_policy(name, Seating(Random(0), game, unhurried=True))
    timed = TimedPolicy(policy, time.process_time)
    rival = load_policy("loose-aggressive", Seating(Random(1), game))
    for number, stacks, cards in zip(range(hands), cycle(_STACKS), deals(seed=0)):
        play_hand(Stakes(game), stacks, (timed, rival) if number % 2 else (rival, timed), cards)
    return max(timed.deciding)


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
