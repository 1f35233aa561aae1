"""Policies at the table: records go in, and plays with their reasons come out."""

from __future__ import annotations

from random import Random
from typing import Sequence

from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.table_state import PEOPLE, Explanation, Gauge, HandRecord, NetRun, Play
from baxter_poker.policies.base import Decision, Learner, Opponent, Policy, Seating
from baxter_poker.policies.faults import ask, tell
from baxter_poker.policies.registry import load_policy


class PolicyPlayer:
    """A `Player`. It keeps every policy that has sat down, with what that has learned."""

    def __init__(self, game: Game, rng: Random, *profiles: str, seats: int = 2) -> None:
        """The `profiles` are the people's, from its left."""
        self._game, self._rng = game, rng
        self._seated: dict[tuple[str, tuple[Opponent, ...]], Policy] = {}
        self._profiles = {name: profile for name, profile in zip(PEOPLE, profiles) if profile}
        self._names: Sequence[str] = ()
        self.opponents: tuple[Opponent, ...] = ()
        """Clockwise from its left."""
        self.meet(PEOPLE[: seats - 1])

    def meet(self, people: Sequence[str]) -> None:
        """Whoever is not among them is forgotten, but for what their profile holds."""
        known = dict(zip(self._names, self.opponents))
        if list(known) != list(people):
            self._seated.clear()
        self._names = people
        self.opponents = tuple(known.get(who, Opponent(self._profiles.get(who))) for who in people)

    def seat(self, policy: str) -> Policy:
        """An InputError says if the policy cannot play so many, and which can."""
        people = self.opponents
        if (policy, people) not in self._seated:
            profile = people[0].profile if len(people) == 1 else None
            seating = Seating(self._rng, self._game, len(people) + 1, profile, people, True)
            self._seated[policy, people] = load_policy(policy, seating)
        return self._seated[policy, people]

    def forget(self) -> None:
        """Meet everybody afresh, but for what their profiles hold."""
        self._seated.clear()
        self.opponents = tuple(Opponent(person.profile) for person in self.opponents)

    def decide(self, policy: str, record: HandRecord) -> Play:
        view = replay(record).view()
        decision = ask(self.seat(policy), policy, view, when="on its turn")  # errors are shown
        verb, amount = decision.action
        return Play(verb.value, int(amount), _explain(decision, view.street.name.lower()))

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        seated = self.seat(policy)
        if isinstance(seated, Learner):
            tell(seated, policy, replay(record).outcome(seat))


def _explain(decision: Decision, street: str) -> Explanation:
    run = NetRun()
    if firing := decision.firing:
        marking = dict(firing.marking)
        run = NetRun(firing.net, tuple(marking), tuple(marking.values()), firing.transitions)
    gauges = tuple(Gauge(label, float(probability)) for label, probability in decision.beliefs)
    return Explanation(street, str(decision.action), tuple(decision.reasons), run, gauges)
