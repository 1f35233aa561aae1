"""When to leave `cfr` for the best response, and how much that may cost."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import exp
from pathlib import Path
from typing import List, Mapping

import numpy as np

from baxter_poker.holdem.betting import LIMIT_CAP, Stakes, Street
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies import cfr
from baxter_poker.policies.adaptive.model import SHAPE, OpponentModel
from baxter_poker.policies.adaptive.response import Response
from baxter_poker.policies.base import Belief, Decision, Seating
from baxter_poker.policies.cases.opponents import Habits
from baxter_poker.policies.cfr.player import CfrPolicy, as_action, fits, unusual_price
from baxter_poker.policies.cfr.reasons import describe_hand
from baxter_poker.policies.cfr.tree import follow
from baxter_poker.policies.profiles import Section

FIRST_RESERVE, ALLOWANCE, MOST_RESERVE = 100.0, 0.01, 300.0
"""The bound on risk, in big blinds. Hands played by the best response pay into and out of a
reserve, and none is begun that the reserve could not pay for. So over n hands they lose at most
`FIRST_RESERVE + n * ALLOWANCE` in all, whatever the opponent does."""
WORST_HAND = sum(LIMIT_CAP * Stakes(big_blind=1).opening_bet(street) for street in Street)

FIRST_EVIDENCE, LEAST_EVIDENCE, MOST_EVIDENCE = -5.0, -12.0, 30.0
"""Log odds that the model, not `cfr`, describes the opponent. Bounds let the belief turn again."""
SETTLING_HANDS = 60
"""However odd the opponent, the model is not wholly trusted before so many hands."""


@dataclass
class Memory:
    """The `adaptive` section of a profile."""

    hands: int = 0
    evidence: float = FIRST_EVIDENCE
    reserve: float = FIRST_RESERVE
    habits: Habits = field(default_factory=Habits)
    counts: List[float] = field(default_factory=lambda: np.zeros(SHAPE).ravel().tolist())  # noqa: UP006

    def __post_init__(self) -> None:
        counted = len(self.counts) == np.prod(SHAPE) and all(0 <= n < 1e9 for n in self.counts)
        bounded = LEAST_EVIDENCE <= self.evidence <= MOST_EVIDENCE and self.reserve <= MOST_RESERVE
        if not (counted and bounded and self.hands >= 0):
            raise ValueError("a figure is out of range")

    @property
    def belief(self) -> float:
        return 1 / (1 + exp(-self.evidence))

    def chance_of_leaning(self) -> float:
        return self.belief * min(self.hands / SETTLING_HANDS, 1) * (self.reserve >= WORST_HAND)


class AdaptivePolicy:
    def __init__(self, sound: CfrPolicy, seating: Seating) -> None:
        self._sound = sound
        self._rng = seating.rng
        self._section = Section(seating.profile, "adaptive", Memory)
        self.memory = memory = self._section.load() or Memory()
        self._model = OpponentModel(sound.strategy, memory.habits, np.reshape(memory.counts, SHAPE))
        self._responses: dict[int, Response] = {}
        self._refreshed_at = memory.hands
        self.leaning = self._rng.random() < memory.chance_of_leaning()
        """Whether the coming hand is the best response's. It is settled before the deal."""

    def decide(self, view: View) -> Decision:
        _, spot = follow(view.moves)
        beliefs = (Belief("You have habits that I can use", self.memory.belief),)
        if not self.leaning or not fits(view, spot) or unusual_price(view, spot):
            action, reasons, *_ = self._sound.decide(view)
            return Decision(action, (*reasons, self._stance()), beliefs=beliefs)
        strategy = self._sound.strategy
        if view.seat not in self._responses:
            self._responses[view.seat] = Response(strategy, self._model.chances, view.seat)
        cluster = strategy.cluster(view.hole, view.board)
        worths = self._responses[view.seat].worths(spot, cluster)
        best = max(worths, key=worths.__getitem__)
        hand = describe_hand(view, strategy.prospects[spot.street][cluster])
        action = as_action(best, view.options)
        why = f"If you go on playing as you have, I do best to {action.verb.value}."
        reasons = why, hand, _compare(view, worths), self._stance()
        return Decision(action, reasons, beliefs=beliefs)

    def observe(self, outcome: Outcome) -> None:
        memory = self.memory
        won = outcome.net[outcome.seat] / outcome.stakes.big_blind if self.leaning else 0
        memory.reserve = min(memory.reserve + won + ALLOWANCE, MOST_RESERVE)
        evidence = memory.evidence + self._model.learn(outcome)
        memory.evidence = min(max(evidence, LEAST_EVIDENCE), MOST_EVIDENCE)
        memory.hands += 1
        # A new response costs as much as a hundred hands, so it waits for a fifth more of them.
        if memory.hands - self._refreshed_at >= min(self._refreshed_at / 5, 500):
            self._model.refresh()
            self._responses, self._refreshed_at = {}, memory.hands
        if self._section.path:
            memory.counts = self._model.counts.ravel().tolist()
            self._section.save(memory)
        self.leaning = self._rng.random() < memory.chance_of_leaning()

    def _stance(self) -> str:
        memory = self.memory
        if self.leaning:
            kind = memory.habits.kind(seats=2)
            seen = f"you look {kind}" if kind else "I see habits of yours"
            return f"After {memory.hands:,} hands {seen}, so I play this hand to profit from that."
        if memory.reserve < WORST_HAND:
            return "Playing against your habits has cost all that I will risk, so I play safe."
        return "I am not sure enough of your habits, so I play this hand as I would against anyone."


def load(seating: Seating, path: Path | None = None) -> AdaptivePolicy:
    return AdaptivePolicy(cfr.load_limit(seating, path, name="adaptive"), seating)


def _compare(view: View, worths: Mapping[int, float]) -> str:
    scale = view.stakes.big_blind / Stakes().big_blind
    chips: dict[str, float] = {}
    for choice, worth in worths.items():  # a choice that the stacks forbid comes last, as a call
        chips.setdefault(as_action(choice, view.options).verb.value, round(worth * scale, 1) + 0.0)
    figures = ", ".join(f"{verb} {worth:+.1f}" for verb, worth in chips.items())
    return f"If you play as you have so far, this is what I expect to win, in chips: {figures}."
