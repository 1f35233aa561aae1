"""How long the case-based player takes to decide, and how training grows with the histories."""

from __future__ import annotations

import tempfile
from pathlib import Path
from random import Random
from typing import Iterator

from baxter_poker.arena.players import seat_players
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.histories import fail, write_hands
from baxter_poker.experiments.benchmarks.timing import (
    decision_figures,
    processor_seconds,
    time_at_table,
)
from baxter_poker.experiments.cases_profit import TYPES
from baxter_poker.histories.reader import locate_hands
from baxter_poker.holdem.betting import Game
from baxter_poker.training.cases import build, gather


def measure(quick: bool) -> Iterator[Figure]:
    seconds: list[float] = []
    for game in Game:
        for opponents in (TYPES[-1:], (*TYPES, "equity")):
            policies = seat_players(["cases", *opponents], game, "bench")
            seconds += time_at_table(policies, game, hands=60 if quick else 400).deciding
    yield from decision_figures(seconds)
    hands = 200 if quick else 500
    small, large = _training_seconds(hands), _training_seconds(10 * hands)
    yield Figure("training time for ten times the hands", large / small, "times", at_most=12)


def _training_seconds(hands: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        write_hands(path, hands, Random(hands))
        return processor_seconds(lambda: build(gather(locate_hands(path, fail))))
