"""Playing what the search finds, with the reasons."""

from __future__ import annotations

from functools import lru_cache, partial
from pathlib import Path
from random import Random

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, Game, Street
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.cfr.blueprint import situation_at, trained_chances
from baxter_poker.policies.cfr.purposes import Standing, purpose
from baxter_poker.policies.cfr.strategy import SHIPPED, Strategy, load_strategy
from baxter_poker.policies.cfr.tree import HOLDEM, Cursor, fits
from baxter_poker.policies.pot_odds import describe_price, play_by_equity
from baxter_poker.policies.registry import levels
from baxter_poker.solver.betting import FOLD
from baxter_poker.solver.efforts import QUICK, THOROUGH
from baxter_poker.solver.holes import HOLE_COUNT, HOLE_NUMBER
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.search import SURPRISE, Blueprint, Position, Search
from baxter_poker.solver.situation import Situation, action_of

_RAREST_IN_NO_LIMIT = 0.15
"""A rarer choice is not played (Ganzfried, Sandholm and Waugh, 2012). Most are close calls and thin
bluffs, which lose to all but an equally thin opponent. No node has more than six choices."""


class CfrPolicy:
    def __init__(self, search: Search, rng: Random) -> None:
        self.search, self._rng = search, rng

    def decide(self, view: View) -> Decision:
        if view.stakes.game is Game.LIMIT and not fits(view):
            return play_by_equity(view)
        position = self.search.at(Situation.of(view), view.seat)
        chances = _played(position)[:, HOLE_NUMBER[view.hole]].tolist()
        mix = dict(zip(position.node.children, chances))
        [choice] = self._rng.choices(list(mix), chances)
        action = action_of(choice, position.node, view)
        standing = Standing.of(view.hole, view.board, _still_in(position, choice, view.seat))
        rivals = "would not fold" if action.aggressive else "you would play this way"
        source = "Solving this round" if position.solution.subgame else "My training"
        plays = (f"{action_of(c, position.node, view)} ({p:.0%})" for c, p in mix.items() if p)
        reasons = [
            purpose(view, action, standing),
            f"I win {standing.equity:.0%} of the time against the hands that {rivals}.",
            f"{source} tells me, with my cards, to {' or '.join(plays)}.",
        ]
        if view.options.to_call and not action.aggressive:
            reasons.append(describe_price(view.options.to_call, view.pot_odds))
        return Decision(action, tuple(reasons))

    def replies(self, view: View) -> list[tuple[Action, Array]]:
        """Its whole answer at once, with each action's chance by hole, for whoever would attack."""
        position = self.search.at(Situation.of(view), view.seat)
        actions = (action_of(choice, position.node, view) for choice in position.node.children)
        return list(zip(actions, _played(position)))

    def by_hole(self, spot: Cursor, board: tuple[int, ...]) -> Array:
        """The same at a spot of deep limit, by legal choice and hole."""
        root = situation_at(spot._replace(node=0))._replace(board=board)
        position = self.search.at(root, HOLDEM.node(spot).to_act)
        return position._replace(place=spot.node).chances


def load(seating: Seating, path: Path | None = None, name: str = "cfr") -> CfrPolicy:
    if seating.seats != 2:
        fitting = levels(seating.game, seating.seats)["hard"]
        raise InputError(f"{name} plays only heads-up; for {seating.seats} seats, use {fitting}")
    if path and seating.game is not Game.LIMIT:
        raise InputError(f"a strategy file plays only heads-up limit; for no-limit, use {name}")
    return CfrPolicy(search_for(seating.game, seating.unhurried, path), seating.rng)


def unsolved(seating: Seating) -> CfrPolicy:
    """`cfr` in limit with every street played from its table: weaker, but much faster."""
    load(seating, SHIPPED)
    return CfrPolicy(_shared_search(False, load_strategy(), len(Street)), seating.rng)


def search_for(game: Game, thorough: bool, path: Path | None = None) -> Search:
    strategy = load_strategy(path or SHIPPED) if game is Game.LIMIT else None
    return _shared_search(thorough, strategy, Street.FLOP)


@lru_cache(maxsize=4)
def _shared_search(thorough: bool, strategy: Strategy | None, trained_streets: int) -> Search:
    """Solutions depend on no hidden card, so all the players in a process can share them."""
    # Load the compiled loops now, so that no decision waits for them.
    Standing.of(DECK[-2:], DECK[:3], np.ones(HOLE_COUNT, np.float32))
    blueprint = None
    if strategy:
        strategy.by_node(Cursor(Street.FLOP), DECK[:3]).take(strategy.clusters(DECK[:3]))
        blueprint = Blueprint(partial(trained_chances, strategy), trained_streets)
    return Search(THOROUGH if thorough else QUICK, blueprint)


def _played(position: Position) -> Array:
    """By choice and hole."""
    chances = position.chances
    if position.solution.round.start.stakes.game is Game.LIMIT:
        return chances
    kept = chances * (chances >= _RAREST_IN_NO_LIMIT)
    return np.asarray(kept / kept.sum(axis=0))


def _still_in(position: Position, choice: int, seat: int) -> Array:
    """The other seat's range, less what it would fold to this choice."""
    solution, rivals = position.solution, position.ranges[1 - seat]
    fold = solution.round.nodes[position.node.children[choice]].children.get(FOLD)
    return np.asarray(rivals * (1 if fold is None else 1 - solution.chances[fold] + SURPRISE))
