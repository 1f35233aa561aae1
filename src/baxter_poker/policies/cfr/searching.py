"""Heads-up no-limit, by solving each round of betting as it comes."""

from __future__ import annotations

from functools import lru_cache
from random import Random

import numpy as np

from baxter_poker.holdem.betting import Action
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision
from baxter_poker.policies.cfr.purposes import Standing, purpose
from baxter_poker.policies.pot_odds import describe_price
from baxter_poker.solver.betting import FOLD
from baxter_poker.solver.holes import HOLE_NUMBER
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.search import SURPRISE, Effort, Position, Search, Situation, action_of

shared_search = lru_cache(maxsize=None)(Search)
"""Solutions depend on no hidden card, so all the players in a process can share them."""


class SearchingPolicy:
    def __init__(self, effort: Effort, rng: Random) -> None:
        self._search, self._rng = shared_search(effort), rng

    def decide(self, view: View) -> Decision:
        position = self._search.at(Situation.of(view))
        mix = dict(
            zip(position.node.children, position.chances[:, HOLE_NUMBER[view.hole]].tolist())
        )
        [choice] = self._rng.choices(list(mix), list(mix.values()))
        action = action_of(choice, position.node, view)
        standing = Standing.of(view.hole, view.board, _still_in(position, choice, view.seat))
        rivals = "would not fold" if action.aggressive else "you would play this way"
        plays = (f"{action_of(c, position.node, view)} {p:.0%}" for c, p in mix.items() if p)
        reasons = [
            purpose(view, action, standing),
            f"I win {standing.equity:.0%} of the time against the hands that {rivals}.",
            f"Solving this round tells me to {', or '.join(plays)} of the time with my cards.",
        ]
        if view.options.to_call and not action.aggressive:
            reasons.append(describe_price(view.options.to_call, view.pot_odds))
        return Decision(action, tuple(reasons))

    def replies(self, view: View) -> list[tuple[Action, Array]]:
        """Its whole answer at once, with each action's chance by hole, for whoever would attack."""
        position = self._search.at(Situation.of(view))
        actions = (action_of(choice, position.node, view) for choice in position.node.children)
        return list(zip(actions, position.chances))


def _still_in(position: Position, choice: int, seat: int) -> Array:
    """The other seat's range, less what it would fold to this choice."""
    solution, rivals = position.solution, position.ranges[1 - seat]
    fold = solution.round.nodes[position.node.children[choice]].children.get(FOLD)
    return np.asarray(rivals * (1 if fold is None else 1 - solution.chances[fold] + SURPRISE))
