"""Policies at the table: records go in, and plays with their reasons come out."""

from __future__ import annotations

from random import Random

from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.seats import HEADS_UP
from baxter_poker.interfaces.table_state import Explanation, Gauge, HandRecord, NetRun, Play
from baxter_poker.policies.base import Decision, Learner, Policy, Seating
from baxter_poker.policies.faults import ask
from baxter_poker.policies.registry import load_policy


class PolicyPlayer:
    """A `Player`. It keeps every policy that has sat down, with what that has learned."""

    def __init__(self, game: Game, rng: Random, profile: str = "") -> None:
        self._seating = Seating(rng, game, len(HEADS_UP), profile or None)
        self._seated: dict[str, Policy] = {}

    def seat(self, policy: str) -> Policy:
        if policy not in self._seated:
            self._seated[policy] = load_policy(policy, self._seating)
        return self._seated[policy]

    def decide(self, policy: str, record: HandRecord) -> Play:
        view = replay(record).view()
        decision = ask(self.seat(policy), policy, view, when="on its turn")  # errors are shown
        verb, amount = decision.action
        return Play(verb.value, int(amount), _explain(decision, view.street.name.lower()))

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        seated = self.seat(policy)
        if isinstance(seated, Learner):
            seated.observe(replay(record).outcome(seat))


def _explain(decision: Decision, street: str) -> Explanation:
    run = NetRun()
    if firing := decision.firing:
        marking = dict(firing.marking)
        run = NetRun(firing.net, tuple(marking), tuple(marking.values()), firing.transitions)
    gauges = tuple(Gauge(label, float(probability)) for label, probability in decision.beliefs)
    return Explanation(street, str(decision.action), tuple(decision.reasons), run, gauges)
