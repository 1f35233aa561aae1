"""What a policy is."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol, runtime_checkable

from baxter_poker.holdem.betting import Action, Game
from baxter_poker.holdem.view import Outcome, View


class Firing(NamedTuple):
    """A run of a Petri net, with all that is needed to replay it."""

    net: str
    """The net in TINA's format."""
    marking: tuple[tuple[str, int], ...]
    """Every place that held tokens at the start, in place of the net's own marking."""
    transitions: tuple[str, ...]


class Belief(NamedTuple):
    """Something that a policy holds about its opponent, as a probability."""

    label: str
    probability: float


class Decision(NamedTuple):
    action: Action
    reasons: tuple[str, ...] = ()
    """Short sentences for the person, who sees them once the hand is over. The first stands alone
    and has no figures. The page keeps the others behind a click."""
    score: float | None = None
    firing: Firing | None = None
    beliefs: tuple[Belief, ...] = ()


class Policy(Protocol):
    def decide(self, view: View) -> Decision:
        """Choose one of `view.options`."""


@runtime_checkable
class Learner(Protocol):
    """A policy that wants to see how each hand ended."""

    def observe(self, outcome: Outcome) -> None: ...


@dataclass(frozen=True, eq=False)
class Opponent:
    """Somebody at the table, who stays the same object whichever seat they take."""

    profile: str | None = None
    """The name under which to keep what is learned about them for other games."""
    models: dict[str, Any] = field(default_factory=dict)
    """What has been learned in this game, by the name of the model."""


@dataclass(frozen=True)
class Seating:
    """What a policy is told when it sits down."""

    rng: Random
    """Its only source of chance."""
    game: Game = Game.LIMIT
    seats: int = 2
    profile: str | None = None
    """Heads-up, the name under which to keep what it learns about its opponent."""
    opponents: tuple[Opponent, ...] = ()
    """Clockwise from its left, where they are known from other seatings."""
    unhurried: bool = False
    """It sits at a real table, where a decision may take a second or two."""
