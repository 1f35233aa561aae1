"""The trained limit strategy as the solver asks for it, and its spots in the solver's terms."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from baxter_poker.holdem.betting import LIMIT_CAP, Stakes
from baxter_poker.policies.cfr.strategy import PARTS, Strategy
from baxter_poker.policies.cfr.tree import CALL, HOLDEM, RAISE, Cursor
from baxter_poker.solver.betting import most_in_limit
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.situation import Situation

_SMALL_BLINDS = 0.3, 0.7
"""The shares of a big blind that are near enough to the half that it was trained for."""


def trained_chances(strategy: Strategy, situation: Situation) -> Array | None:
    """By node and hole, unless the pot, or a stack that could run out, makes it another round."""
    stakes, street, _, behind = situation.start
    usual_blinds = _SMALL_BLINDS[0] < stakes.small_blind / stakes.big_blind < _SMALL_BLINDS[1]
    is_deep = behind >= LIMIT_CAP * stakes.opening_bet(street)
    if stakes.ante or situation.dead or not (usual_blinds and is_deep):
        return None
    spot = Cursor()
    for earlier, taken in enumerate(situation.choices[:-1]):
        for high, total in zip((0 if earlier else stakes.big_blind, *taken), taken):
            spot = HOLDEM.after(spot, RAISE if total > high else CALL)
    parts = strategy.by_node(spot, situation.board) * np.float32(1 / PARTS)
    return parts.take(strategy.clusters(situation.board), axis=1)


@lru_cache(maxsize=None)
def situation_at(end: Cursor) -> Situation:
    """At the start of a round of the game that was trained for. It lacks only the board."""
    spot = Cursor()
    streets: list[list[int]] = [[] for _ in range(end.street + 1)]
    for choice in HOLDEM.choices_to(end):
        nodes = HOLDEM.rounds[spot.street].nodes
        paid = nodes[nodes[spot.node].children[choice]].paid
        streets[spot.street].append(max(paid))
        spot = HOLDEM.after(spot, choice)
    return Situation(Stakes(), most_in_limit(Stakes()), (), tuple(map(tuple, streets)))
