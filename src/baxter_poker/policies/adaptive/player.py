"""When to leave `cfr` for the best response, and how much that may cost."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import exp
from pathlib import Path
from typing import Iterable, List, Mapping, NamedTuple, Protocol

import numpy as np

from baxter_poker.holdem.betting import Action, Game, Stakes
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies import cfr
from baxter_poker.policies.adaptive.model import SHAPE, OpponentModel, Step
from baxter_poker.policies.adaptive.no_limit import NoLimitResponder
from baxter_poker.policies.adaptive.response import LimitResponder
from baxter_poker.policies.base import Belief, Decision, Seating
from baxter_poker.policies.cases.opponents import Habits
from baxter_poker.policies.cfr.player import CfrPolicy
from baxter_poker.policies.cfr.strategy import SHIPPED, Strategy, load_strategy
from baxter_poker.policies.profiles import Section
from baxter_poker.solver.betting import most_in_limit
from baxter_poker.solver.situation import Situation


class Risk(NamedTuple):
    """The bound on risk, in big blinds. Hands played by the best response pay into and out of a
    reserve, and none is begun that the reserve could not pay for. So over n hands they lose at most
    `first_reserve + n * allowance` in all, whatever the opponent does."""

    first_reserve: float
    allowance: float
    most_reserve: float


RISKS = {Game.LIMIT: Risk(100, 0.01, 300), Game.NO_LIMIT: Risk(300, 0.05, 1000)}
WORST_LIMIT_HAND = most_in_limit(Stakes(big_blind=1))
_SECTIONS = {Game.LIMIT: "adaptive", Game.NO_LIMIT: "adaptive-no-limit"}

FIRST_EVIDENCE, LEAST_EVIDENCE, MOST_EVIDENCE = -5.0, -12.0, 30.0
"""Log odds that the model, not `cfr`, describes the opponent. Bounds let the belief turn again."""
SETTLING_HANDS = 60
"""However odd the opponent, the model is not wholly trusted before so many hands."""


class Responder(Protocol):
    def worths(self, view: View) -> Mapping[Action, float]:
        """The chips that each action wins from the model, from here on. Empty if it cannot tell."""

    def steps(self, outcome: Outcome) -> Iterable[Step]: ...


@dataclass
class Memory:
    """A section of a profile, for one game."""

    hands: int = 0
    evidence: float = FIRST_EVIDENCE
    reserve: float = RISKS[Game.LIMIT].first_reserve
    habits: Habits = field(default_factory=Habits)
    counts: List[float] = field(default_factory=lambda: np.zeros(SHAPE).ravel().tolist())  # noqa: UP006

    def __post_init__(self) -> None:
        counted = len(self.counts) == np.prod(SHAPE) and all(0 <= n < 1e9 for n in self.counts)
        most = max(risk.most_reserve for risk in RISKS.values())
        bounded = LEAST_EVIDENCE <= self.evidence <= MOST_EVIDENCE and self.reserve <= most
        if not (counted and bounded and self.hands >= 0):
            raise ValueError("a figure is out of range")

    @property
    def belief(self) -> float:
        return 1 / (1 + exp(-self.evidence))

    def chance_of_leaning(self) -> float:
        is_covered = self.reserve >= WORST_LIMIT_HAND
        return self.belief * min(self.hands / SETTLING_HANDS, 1) * is_covered


class AdaptivePolicy:
    def __init__(self, sound: CfrPolicy, strategy: Strategy, seating: Seating) -> None:
        self._sound, self._rng, self._risk = sound, seating.rng, RISKS[seating.game]
        self._section = Section(seating.profile, _SECTIONS[seating.game], Memory)
        self.memory = memory = self._section.load() or Memory(reserve=self._risk.first_reserve)
        self._model = OpponentModel(strategy, memory.habits, np.reshape(memory.counts, SHAPE))
        self._responder: Responder = (
            LimitResponder(strategy, self._model)
            if seating.game is Game.LIMIT
            else NoLimitResponder(sound.search, self._model)
        )
        self._refreshed_at = memory.hands
        self.leaning = self._rng.random() < memory.chance_of_leaning()
        """Whether the coming hand is the best response's. It is settled before the deal."""

    def decide(self, view: View) -> Decision:
        beliefs = (Belief("You have habits that I can use", self.memory.belief),)
        is_covered = self._covers(view.stakes, Situation.of(view).depth)
        worths = self._responder.worths(view) if self.leaning and is_covered else {}
        if not worths:
            action, reasons, *_ = self._sound.decide(view)
            return Decision(action, (*reasons, self._stance(is_covered)), beliefs=beliefs)
        action = max(worths, key=worths.__getitem__)
        why = f"If you go on playing as you have, I do best to {action.verb.value}."
        figures = ", ".join(f"{each} {round(won, 1) + 0:+.1f}" for each, won in worths.items())
        expected = f"This is what I then expect to win, in chips: {figures}."
        return Decision(action, (why, expected, self._stance(is_covered)), beliefs=beliefs)

    def observe(self, outcome: Outcome) -> None:
        memory, stakes = self.memory, outcome.stakes
        leaned = self.leaning and self._covers(stakes, min(outcome.starting_stacks))
        won = outcome.net[outcome.seat] / stakes.big_blind if leaned else 0
        memory.reserve = min(memory.reserve + won + self._risk.allowance, self._risk.most_reserve)
        evidence = memory.evidence + self._model.learn(outcome, self._responder.steps(outcome))
        memory.evidence = min(max(evidence, LEAST_EVIDENCE), MOST_EVIDENCE)
        memory.hands += 1
        # A new response costs as much as a hundred hands, so it waits for a fifth more of them.
        if memory.hands - self._refreshed_at >= min(self._refreshed_at / 5, 500):
            self._model.refresh()
            self._refreshed_at = memory.hands
        if self._section.path:
            memory.counts = self._model.counts.ravel().tolist()
            self._section.save(memory)
        self.leaning = self._rng.random() < memory.chance_of_leaning()

    def _covers(self, stakes: Stakes, depth: int) -> bool:
        """Whether the reserve could pay for the worst that this hand can bring."""
        worst = WORST_LIMIT_HAND if stakes.game is Game.LIMIT else depth / stakes.big_blind
        return self.memory.reserve >= max(worst, WORST_LIMIT_HAND)

    def _stance(self, is_covered: bool) -> str:
        memory = self.memory
        if not is_covered:
            return "Playing against your habits could cost more than I will risk, so I play safe."
        if self.leaning:
            kind = memory.habits.kind(seats=2)
            seen = f"you look {kind}" if kind else "I see habits of yours"
            return f"After {memory.hands:,} hands {seen}, so I play this hand to profit from that."
        return "I am not sure enough of your habits, so I play this hand as I would against anyone."


def load(seating: Seating, path: Path | None = None) -> AdaptivePolicy:
    sound = cfr.load(seating, path, name="adaptive")
    return AdaptivePolicy(sound, load_strategy(path or SHIPPED), seating)
