"""The betting of a heads-up limit game, without the cards.

Every round of betting is a small tree of *nodes*. A *line* numbers the ways in which the earlier
rounds can have gone, so a street, a line and a node name any point in a hand.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Iterable, Iterator, NamedTuple

import numpy as np

from baxter_poker.holdem.betting import LIMIT_CAP, Action, Move, Options, Stakes, Street, Verb
from baxter_poker.holdem.view import View
from baxter_poker.solver.betting import CLOSED as CLOSED
from baxter_poker.solver.betting import FOLDED as FOLDED
from baxter_poker.solver.kernels import Array

FOLD, CALL, RAISE = range(3)
"""The choices. A check counts as a call, and a bet as a raise."""
CHOICE_OF = {Verb.FOLD: FOLD, Verb.CHECK: CALL, Verb.CALL: CALL, Verb.BET: RAISE, Verb.RAISE: RAISE}


class Node(NamedTuple):
    to_act: int
    paid: tuple[int, int]
    """Chips put in during this round, by seat."""
    bets: int
    parent: int
    children: dict[int, int]
    """The node that each legal choice leads to."""

    @property
    def facing_bet(self) -> bool:
        return self.paid[0] != self.paid[1]


class Round:
    """One round of betting. Parents come before children, and siblings are side by side."""

    def __init__(self, bet: int, cap: int, first: int = 0, blinds: tuple[int, int] = (0, 0)):
        self.nodes = [Node(first, blinds, max(blinds) // bet, -1, {})]
        for index, node in enumerate(self.nodes):  # the list grows as it is read
            for choice, child in _children(node, index, bet, cap):
                node.children[choice] = len(self.nodes)
                self.nodes.append(child)
        self.closes = [index for index, node in enumerate(self.nodes) if node.to_act == CLOSED]
        """The nodes from which the hand goes on."""
        self.decisions = [(index, node) for index, node in enumerate(self.nodes) if node.children]

    def moves_of(self, seat: int) -> list[int]:
        """The nodes that are reached by a choice of this seat's."""
        nodes = (node for node in self.nodes if node.to_act == seat)
        return [child for node in nodes for child in node.children.values()]

    def normalised(self, weights: Array) -> Array:
        """Scale weights, by line, node and bucket, so that the choices at a node add up to 1."""
        chances: Array = np.maximum(weights, np.float32(1e-20))
        for _, node in self.decisions:
            children = list(node.children.values())
            chances[:, children] /= chances[:, children].sum(axis=1, keepdims=True)
        chances[:, 0] = 1
        return chances


def _children(node: Node, index: int, bet: int, cap: int) -> Iterator[tuple[int, Node]]:
    if node.to_act < 0:
        return
    other, high = 1 - node.to_act, max(node.paid)
    if node.facing_bet:
        yield FOLD, Node(FOLDED, node.paid, node.bets, index, {})
    yield CALL, Node(CLOSED if index else other, (high, high), node.bets, index, {})
    if node.bets < cap:
        paid = (high, high + bet) if node.to_act else (high + bet, high)
        yield RAISE, Node(other, paid, node.bets + 1, index, {})


class Cursor(NamedTuple):
    street: int = 0
    line: int = 0
    node: int = 0


class Tree:
    def __init__(self, *rounds: Round, ante: int = 0) -> None:
        self.rounds = rounds
        self.stakes = [[ante]]
        """What each seat has put in when a round starts, by street and line."""
        for before in rounds[:-1]:
            added = [before.nodes[close].paid[0] for close in before.closes]
            self.stakes.append([stake + more for stake in self.stakes[-1] for more in added])

    def node(self, spot: Cursor) -> Node:
        return self.rounds[spot.street].nodes[spot.node]

    def pot_odds(self, spot: Cursor) -> float:
        """The share of the pot that a call must win to break even; 0 where a check is free."""
        low, high = sorted(self.node(spot).paid)
        return (high - low) / (2 * (self.stakes[spot.street][spot.line] + high))

    def after(self, spot: Cursor, choice: int) -> Cursor:
        """Where a legal choice leads. Closing any round but the last opens the next."""
        street, line, node = spot
        betting = self.rounds[street]
        child = betting.nodes[node].children[choice]
        if betting.nodes[child].to_act == CLOSED and street + 1 < len(self.rounds):
            return Cursor(street + 1, line * len(betting.closes) + betting.closes.index(child))
        return Cursor(street, line, child)

    def choices_to(self, spot: Cursor) -> list[int]:
        """The choices that lead from the start of a hand to a spot."""
        street, line, index = spot
        if not index and not street:
            return []
        if not index:
            line, close = divmod(line, len(self.rounds[street - 1].closes))
            return self.choices_to(Cursor(street - 1, line, self.rounds[street - 1].closes[close]))
        parent = Cursor(street, line, self.node(spot).parent)
        [choice] = [each for each, child in self.node(parent).children.items() if child == index]
        return [*self.choices_to(parent), choice]


HOLDEM = Tree(
    Round(Stakes().big_blind, LIMIT_CAP, first=1, blinds=(2, 1)),
    *(Round(Stakes().opening_bet(street), LIMIT_CAP) for street in list(Street)[1:]),
)
"""Heads-up limit Hold'em, in small blinds. Seat 1 has the button."""


def follow(moves: Iterable[Move]) -> tuple[list[tuple[Cursor, int]], Cursor]:
    """The spot and the choice of each move in a hand of Hold'em, and the spot after them all.

    Sizes are ignored, so a short all-in counts as a full bet. It stops at a move that does not fit.
    """
    steps, spot = [], Cursor()
    for move in moves:
        onward, choice = _onward(spot, move.street, move.seat), CHOICE_OF[move.action.verb]
        if choice not in onward:
            break
        steps.append((spot, choice))
        spot = onward[choice]
    return steps, spot


def fits(view: View) -> bool:
    """Whether the view's history leads to the decision that it asks for."""
    _, spot = follow(view.moves)
    return (view.street, view.seat) == (spot.street, HOLDEM.node(spot).to_act)


def as_action(choice: int, options: Options) -> Action:
    """The nearest legal action."""
    if choice == RAISE:
        return options.raise_to()
    return options.check_or_call() if choice == CALL else options.check_or_fold()


@lru_cache(maxsize=None)
def _onward(spot: Cursor, street: int, seat: int) -> dict[int, Cursor]:
    node = HOLDEM.node(spot)
    fitting = node.children if (street, seat) == (spot.street, node.to_act) else ()
    return {choice: HOLDEM.after(spot, choice) for choice in fitting}
