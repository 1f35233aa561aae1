"""Playing a trained strategy, at tables that are not quite the game that it was trained for."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, Game, Options, Street, Verb
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Policy, Seating
from baxter_poker.policies.cfr import reasons
from baxter_poker.policies.cfr.river import ITERATIONS, solve_river
from baxter_poker.policies.cfr.searching import SearchingPolicy
from baxter_poker.policies.cfr.strategy import PARTS, SHIPPED, Strategy, load_strategy
from baxter_poker.policies.cfr.tree import CALL, FOLD, HOLDEM, RAISE, Cursor, follow
from baxter_poker.policies.pot_odds import play_by_equity
from baxter_poker.policies.registry import levels
from baxter_poker.solver.holes import HOLE_NUMBER, as_array, leads, runouts, unseen
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.search import QUICK, THOROUGH

PRICE_TOLERANCE = 0.25
"""The strategy's choices hold while the pot odds are within this share of the tree's."""
_SHUFFLES = 50


class CfrPolicy:
    def __init__(self, strategy: Strategy, rng: Random, solves_river: bool = True) -> None:
        self.strategy = strategy
        self._rng = rng
        self._solves_river = solves_river

    def decide(self, view: View) -> Decision:
        _, spot = follow(view.moves)
        if not fits(view, spot):
            return play_by_equity(view)
        solved = self._solves(spot)
        kinds, chances, whole = self._table(spot, view.board)
        parts = chances[:, kinds[HOLE_NUMBER[view.hole]]].tolist()
        mix = {choice: part / whole for choice, part in zip(HOLDEM.node(spot).children, parts)}
        [choice] = self._rng.choices(list(mix), parts)
        if unusual_price(view, spot):
            priced = self._weigh_the_price(view, spot)
            if priced.action.verb is Verb.FOLD or choice != RAISE or not view.options.can_raise:
                return priced
        hand = self.strategy.prospects[spot.street][self.strategy.cluster(view.hole, view.board)]
        explanation = reasons.explain(view, hand, mix, choice, solved)
        return Decision(as_action(choice, view.options), explanation)

    def by_hole(self, spot: Cursor, board: tuple[int, ...]) -> Array:
        """Its whole answer at once, by legal choice and hole, for whoever would attack it."""
        kinds, chances, whole = self._table(spot, board)
        return (chances * np.float32(1 / whole)).take(kinds, axis=1)

    def _solves(self, spot: Cursor) -> bool:
        return self._solves_river and spot.street == Street.RIVER

    def _table(self, spot: Cursor, board: tuple[int, ...]) -> tuple[Array, Array, int]:
        """Each hole's kind, the parts by legal choice and kind, and how many parts make a whole."""
        if not self._solves(spot):
            return self.strategy.clusters(board), self.strategy.by_cluster(spot, board), PARTS
        groups, chances = _river(self.strategy, spot.line, board)
        return groups, chances[HOLDEM.rounds[spot.street].choices[spot.node]], 1

    def _weigh_the_price(self, view: View, spot: Cursor) -> Decision:
        """Call if that pays against the hands that the strategy would play as the opponent has."""
        rivals = self.strategy.ranges(spot, view.board)[1 - view.seat] * unseen(as_array(view.hole))
        boards = runouts(view.hole, view.board, _SHUFFLES, self._rng.getrandbits(32))
        lead = leads(HOLE_NUMBER[view.hole], boards) @ rivals / rivals.sum()
        equity = (1 + float(lead)) / 2
        action = as_action(CALL if equity >= view.pot_odds else FOLD, view.options)
        return Decision(action, reasons.explain_price(view, equity, ends_betting(view)))


def load(seating: Seating, path: Path | None = None) -> Policy:
    if seating.game is Game.NO_LIMIT and seating.seats == 2 and path is None:
        return SearchingPolicy(THOROUGH if seating.unhurried else QUICK, seating.rng)
    return load_limit(seating, path, "a strategy file" if path else "cfr")


def load_limit(seating: Seating, path: Path | None = None, name: str = "cfr") -> CfrPolicy:
    if seating.game is not Game.LIMIT or seating.seats != 2:
        table = f"{seating.seats} seats" if seating.seats != 2 else seating.game.value
        fitting = levels(seating.game, seating.seats)["hard"]
        plays = "heads-up" if seating.seats != 2 else "heads-up limit"
        raise InputError(f"{name} plays only {plays}; for {table}, use {fitting}")
    strategy = load_strategy(path or SHIPPED)
    # Load the compiled loops now, so that no decision waits for them.
    _river(strategy, 0, DECK[:5])
    leads(HOLE_NUMBER[DECK[-2:]], as_array(DECK[:5])[None])
    return CfrPolicy(strategy, seating.rng)


def unsolved(seating: Seating) -> CfrPolicy:
    """`cfr` with the river played from its table, to measure what solving it is worth."""
    return CfrPolicy(load_limit(seating).strategy, seating.rng, solves_river=False)


@lru_cache(maxsize=4)
def _river(strategy: Strategy, line: int, board: tuple[int, ...]) -> tuple[Array, Array]:
    ranges = strategy.ranges(Cursor(Street.RIVER, line), board)
    return solve_river(as_array(board), ranges, HOLDEM.stakes[Street.RIVER][line], ITERATIONS)


def as_action(choice: int, options: Options) -> Action:
    """The nearest legal action."""
    if choice == RAISE:
        return options.raise_to()
    return options.check_or_call() if choice == CALL else options.check_or_fold()


def fits(view: View, spot: Cursor) -> bool:
    """Whether the view's history leads to the decision that it asks for."""
    return (view.street, view.seat) == (spot.street, HOLDEM.node(spot).to_act)


def ends_betting(view: View) -> bool:
    return view.options.to_call >= view.stacks[view.seat] or not view.stacks[1 - view.seat]


def unusual_price(view: View, spot: Cursor) -> bool:
    """Whether a call costs or buys something other than it did in training."""
    if not view.options.to_call:
        return False
    if view.street is not Street.RIVER and ends_betting(view):
        return True
    expected = HOLDEM.pot_odds(spot)
    return abs(view.pot_odds - expected) > PRICE_TOLERANCE * expected
