"""How long the neural player takes to decide, and to learn from a hand."""

from __future__ import annotations

from random import Random
from typing import Iterator

import numpy as np

from baxter_poker.arena.players import seat_players
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.timing import decision_figures, time_at_table
from baxter_poker.holdem.betting import Game
from baxter_poker.policies import neural
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import warm_up

_TABLES = (("equity",), ("equity", "smart", "call", "tight-aggressive", "loose-aggressive"))


def measure(quick: bool) -> Iterator[Figure]:
    warm_up()
    deciding: list[float] = []
    learning: list[float] = []
    for game in Game:
        for opponents in _TABLES:
            ours = neural.load(Seating(Random(0), game, len(opponents) + 1))
            policies = [ours, *seat_players(opponents, game, "bench")]
            timed = time_at_table(policies, game, hands=60 if quick else 400)
            deciding += timed.deciding
            learning += timed.learning
    yield from decision_figures(deciding)
    yield Figure("median time to learn from a hand", 1000 * float(np.median(learning)), "ms")
