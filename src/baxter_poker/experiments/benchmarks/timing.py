"""Measuring time and memory, for the suites."""

from __future__ import annotations

import time
from itertools import islice
from typing import Callable, Iterator, Sequence

import numpy as np

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Decision, Learner, Policy

_STACK = 200


class TimedPolicy:
    """Plays as the policy does, and notes the seconds that each call takes."""

    def __init__(self, policy: Policy, clock: Callable[[], float] = time.perf_counter) -> None:
        self._policy, self._clock = policy, clock
        self.deciding: list[float] = []
        self.learning: list[float] = []

    def decide(self, view: View) -> Decision:
        start = self._clock()
        decision = self._policy.decide(view)
        self.deciding.append(self._clock() - start)
        return decision

    def observe(self, outcome: Outcome) -> None:
        if isinstance(self._policy, Learner):
            start = self._clock()
            self._policy.observe(outcome)
            self.learning.append(self._clock() - start)


def time_at_table(policies: Sequence[Policy], game: Game, hands: int) -> TimedPolicy:
    """The first policy's times, over hands in which the button goes round."""
    timed = TimedPolicy(policies[0])
    seated = [timed, *policies[1:]]
    for cards in islice(deals(seed=0), hands):
        play_hand(Stakes(game), [_STACK] * len(seated), seated, cards)
        seated.append(seated.pop(0))
    return timed


def decision_figures(seconds: Sequence[float]) -> Iterator[Figure]:
    median, slow = 1000 * np.percentile(seconds, (50, 99))
    yield Figure("median decision", float(median), "ms")
    yield Figure("99th percentile decision", float(slow), "ms", at_most=50)


def processor_seconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start
