"""Who takes part in a match."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Callable, NamedTuple, Sequence, Union

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.hand import MAX_SEATS, MIN_SEATS
from baxter_poker.policies.base import Policy, Seating
from baxter_poker.policies.registry import load_policy


class Entrant(NamedTuple):
    """A policy that has no name in the registry."""

    name: str
    factory: Callable[[Seating], Policy]
    """Called for each session. It must be picklable to reach other processes."""


Player = Union[str, Entrant]


def names_of(players: Sequence[Player]) -> list[str]:
    return [player if isinstance(player, str) else player.name for player in players]


def labels_of(players: Sequence[Player]) -> list[str]:
    """Names, numbered where they repeat: `call #1`, `call #2`."""
    names = names_of(players)
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(f"{name} #{seen[name]}" if names.count(name) > 1 else name)
    return labels


def verify_table(players: Sequence[Player]) -> None:
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise InputError(f"a table seats {MIN_SEATS} to {MAX_SEATS} policies, not {len(players)}")


def seat_players(players: Sequence[Player], game: Game, seed: str) -> list[Policy]:
    """Fresh policies, each with a generator of its own that depends on `seed` and nothing else."""
    policies = []
    for place, player in enumerate(players):
        seating = Seating(Random(f"{seed}/{place}"), game, len(players))
        policies.append(
            load_policy(player, seating) if isinstance(player, str) else player.factory(seating)
        )
    return policies
