"""The best response to a model of the opponent in limit, for a whole hand at once.

It is exact in a simpler game, where each player's hand flows from cluster to cluster on its own.
Arrays go by line and cluster, so one pass over a round's nodes serves all the lines of a street.
"""

from __future__ import annotations

from functools import lru_cache, reduce
from typing import Iterator, NamedTuple

import numpy as np

from baxter_poker.holdem.betting import BOARD_SIZES, Action, Stakes, Street
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.adaptive.model import (
    OpponentModel,
    Step,
    bands_of,
    cluster_shares,
    situation,
)
from baxter_poker.policies.cfr.strategy import PARTS, Strategy
from baxter_poker.policies.cfr.tree import (
    CLOSED,
    FOLDED,
    HOLDEM,
    RAISE,
    Cursor,
    as_action,
    fits,
    follow,
)
from baxter_poker.solver.kernels import Array

_LEAST_REACH = np.float32(1e-15)
"""Smaller ones would underflow, which is slow as well as wrong."""
_DEAR_ODDS = 0.15
_PRICE_TOLERANCE = 0.25
"""The response holds while the pot odds are within this share of the tree's."""


class LimitResponder:
    def __init__(self, strategy: Strategy, model: OpponentModel) -> None:
        self._strategy, self._model = strategy, model
        self._responses: dict[int, Response] = {}
        self._answered = model.chances

    def worths(self, view: View) -> dict[Action, float]:
        _, spot = follow(view.moves)
        if not fits(view) or _unusual_price(view, spot):
            return {}
        if self._answered is not self._model.chances:
            self._responses, self._answered = {}, self._model.chances
        if view.seat not in self._responses:
            self._responses[view.seat] = Response(self._strategy, self._answered, view.seat)
        cluster = self._strategy.cluster(view.hole, view.board)
        scale = view.stakes.big_blind / Stakes().big_blind
        chips: dict[Action, float] = {}
        # A choice that the stacks forbid comes last, as a call.
        for choice, worth in self._responses[view.seat].worths(spot, cluster).items():
            chips.setdefault(as_action(choice, view.options), worth * scale)
        return chips

    def steps(self, outcome: Outcome) -> Iterator[Step]:
        for spot, choice in follow(outcome.moves)[0]:
            node, board = HOLDEM.node(spot), outcome.board[: BOARD_SIZES[spot.street]]
            if node.to_act != outcome.seat:
                parts = self._strategy.by_node(spot, board)[node.children[choice]]
                sound = (parts / PARTS).take(self._strategy.clusters(board))
                yield Step(spot.street, _situation(spot), choice, sound)


class _Street(NamedTuple):
    reach: dict[int, Array]
    """By node: the chance that the opponent holds each cluster and plays to here."""
    value: dict[int, Array]
    """By node: chips won with each cluster, times the opponent's total reach."""


class Response:
    def __init__(self, strategy: Strategy, chances: Array, seat: int) -> None:
        self._abstraction = strategy.abstraction
        self._bands = bands_of(strategy)
        self._chances = chances
        self._seat = seat
        self._streets: list[_Street] = []
        self._solve(0, cluster_shares(strategy)[0][None])

    def worths(self, spot: Cursor, cluster: int) -> dict[int, float]:
        """What each choice wins on average from here on, in small blinds. A fold wins 0."""
        street, line, index = spot
        node, (reach, value) = HOLDEM.node(spot), self._streets[street]
        sunk = HOLDEM.stakes[street][line] + node.paid[self._seat]
        mass = float(reach[index][line].sum())
        return {c: float(value[n][line, cluster]) / mass + sunk for c, n in node.children.items()}

    def _solve(self, street: int, start: Array) -> Array:
        betting = HOLDEM.rounds[street]
        reach = self._reaches(street, start)
        value: dict[int, Array] = {}
        self._streets.append(_Street(reach, value))
        closing = np.stack([reach[close] for close in betting.closes], axis=1)
        later = self._after_round(street, closing)
        stakes = np.array(HOLDEM.stakes[street], np.float32)[:, None]
        for index, node in reversed(list(enumerate(betting.nodes))):
            below = [value[child] for child in node.children.values()]
            if node.to_act == CLOSED:
                value[index] = later[:, betting.closes.index(index)]
            elif node.to_act == FOLDED:
                sign = 1 if node.paid[self._seat] > min(node.paid) else -1
                won = sign * (stakes + min(node.paid)) * reach[index].sum(axis=1, keepdims=True)
                value[index] = np.broadcast_to(won, start.shape)
            else:
                value[index] = reduce(np.maximum if node.to_act == self._seat else np.add, below)
        return value[0]

    def _reaches(self, street: int, start: Array) -> dict[int, Array]:
        chances, reach = self._chances[street][..., self._bands[street]], {0: start}
        for index, node in HOLDEM.rounds[street].decisions:
            for choice, child in node.children.items():
                reach[child] = reach[index]
                if node.to_act != self._seat:
                    reach[child] = reach[index] * chances[_situations(street, index), choice]
        return reach

    def _after_round(self, street: int, closing: Array) -> Array:
        """Values from the opponent's reach, both by line, way of closing and cluster."""
        if street + 1 < len(HOLDEM.rounds):
            rows = np.maximum(closing.reshape(-1, closing.shape[2]), _LEAST_REACH)
            flow = self._abstraction.flows[street]
            return np.reshape(self._solve(street + 1, rows @ flow) @ flow.T, closing.shape)
        beaten = closing.cumsum(axis=2)  # the river's clusters run from weakest to strongest
        lead = 2 * beaten - closing - beaten[..., -1:]
        betting = HOLDEM.rounds[street]
        added = [betting.nodes[close].paid[0] for close in betting.closes]
        prizes = np.add.outer(HOLDEM.stakes[street], added).astype(np.float32)
        return np.multiply(lead, prizes[..., None])


@lru_cache(maxsize=None)
def _situations(street: int, node: int) -> Array:
    """By line."""
    lines = range(len(HOLDEM.stakes[street]))
    return np.array([_situation(Cursor(street, line, node)) for line in lines])


def _situation(spot: Cursor) -> int:
    node, odds = HOLDEM.node(spot), HOLDEM.pot_odds(spot)
    return situation(node.bets, RAISE in node.children, not odds, odds > _DEAR_ODDS)


def _unusual_price(view: View, spot: Cursor) -> bool:
    """Whether a call costs or buys something other than it did in training."""
    to_call, expected = view.options.to_call, HOLDEM.pot_odds(spot)
    if not to_call:
        return False
    ends_betting = to_call >= view.stacks[view.seat] or not view.stacks[1 - view.seat]
    if ends_betting and view.street is not Street.RIVER:
        return True
    return abs(view.pot_odds - expected) > _PRICE_TOLERANCE * expected
