"""How long the case-based player takes to decide, and how training grows with the histories."""

from __future__ import annotations

import tempfile
import time
from itertools import islice
from pathlib import Path
from random import Random
from typing import Iterator

import numpy as np

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.players import seat_players
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.histories import fail, write_hands
from baxter_poker.experiments.cases_profit import TYPES
from baxter_poker.histories.reader import locate_hands
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Policy
from baxter_poker.training.cases import build, gather


class _Timed:
    def __init__(self, policy: Policy, seconds: list[float]) -> None:
        self._policy = policy
        self._seconds = seconds

    def decide(self, view: View) -> Decision:
        start = time.perf_counter()
        decision = self._policy.decide(view)
        self._seconds.append(time.perf_counter() - start)
        return decision


def measure(quick: bool) -> Iterator[Figure]:
    seconds: list[float] = []
    for game in Game:
        for opponents in (TYPES[-1:], (*TYPES, "equity")):
            ours, *others = seat_players(["cases", *opponents], game, "bench")
            policies = [_Timed(ours, seconds), *others]
            for cards in islice(deals(0), 60 if quick else 400):
                play_hand(Stakes(game), [200] * len(policies), policies, cards)
                policies.append(policies.pop(0))
    median, slow = 1000 * np.percentile(seconds, (50, 99))
    yield Figure("median decision", float(median), "ms")
    yield Figure("99th percentile decision", float(slow), "ms", at_most=50)

    hands = 200 if quick else 500
    small, large = _training_seconds(hands), _training_seconds(10 * hands)
    yield Figure("training time for ten times the hands", large / small, "times", at_most=12)


def _training_seconds(hands: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        write_hands(path, hands, Random(hands))
        start = time.process_time()
        build(gather(locate_hands(path, fail)))
        return time.process_time() - start
