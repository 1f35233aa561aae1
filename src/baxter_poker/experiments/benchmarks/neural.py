"""How long the neural player takes to decide, and to learn from a hand."""

from __future__ import annotations

import time
from itertools import islice
from random import Random
from typing import Iterator

import numpy as np

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.players import seat_players
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies import neural
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.registry import warm_up

_TABLES = (("equity",), ("equity", "smart", "call", "tight-aggressive", "loose-aggressive"))


class _TimedPlayer:
    def __init__(self, seating: Seating, deciding: list[float], learning: list[float]) -> None:
        self._player = neural.load(seating)
        self._deciding = deciding
        self._learning = learning

    def decide(self, view: View) -> Decision:
        start = time.perf_counter()
        decision = self._player.decide(view)
        self._deciding.append(time.perf_counter() - start)
        return decision

    def observe(self, outcome: Outcome) -> None:
        start = time.perf_counter()
        self._player.observe(outcome)
        self._learning.append(time.perf_counter() - start)


def measure(quick: bool) -> Iterator[Figure]:
    warm_up()
    deciding: list[float] = []
    learning: list[float] = []
    for game in Game:
        for opponents in _TABLES:
            ours = _TimedPlayer(Seating(Random(0), game, len(opponents) + 1), deciding, learning)
            policies = [ours, *seat_players(opponents, game, "bench")]
            for cards in islice(deals(0), 60 if quick else 400):
                play_hand(Stakes(game), [200] * len(policies), policies, cards)
                policies.append(policies.pop(0))
    median, slow = 1000 * np.percentile(deciding, (50, 99))
    yield Figure("median decision", float(median), "ms")
    yield Figure("99th percentile decision", float(slow), "ms", at_most=50)
    yield Figure("median time to learn from a hand", 1000 * float(np.median(learning)), "ms")
