"""What the trainer needs to know of a game."""

from __future__ import annotations

from typing import Callable, NamedTuple, Sequence

import numpy as np

from baxter_poker.policies.cfr.tree import Tree
from baxter_poker.solver.kernels import Array


class Deals(NamedTuple):
    buckets: Array
    """By deal, seat, street and hand."""
    strengths: Array
    """By deal, seat and hand, at the showdown. Each seat's hands run from weakest to strongest."""
    chances: Array
    """By deal, in proportion."""


class LimitGame(NamedTuple):
    tree: Tree
    buckets: Sequence[int]
    """By street: how many kinds of holding a strategy tells apart."""
    deals: Deals | Callable[[np.random.Generator], Deals]
    """Every deal, or a way to draw a sample for each iteration."""
    explore_above: float = 1e-12
    """Lines that the opponent takes less often than this are explored only now and then."""
    tremble: Sequence[float] = ()
    """By street: how often the opponent makes each choice by mistake. A strategy learns to answer
    only the plays that it meets."""


class Layout(NamedTuple):
    """A game as compiled code reads it. The first index of each array is the street."""

    size: Array
    """Nodes in the round."""
    to_act: Array
    children: Array
    """By node: the first child, and one past the last."""
    paid: Array
    close_number: Array
    closes: Array
    moves: Array
    """By seat and column of a table: the node that the choice leads to, or 0 for padding."""
    first_row: Array
    """A street's rows go by line, seat and bucket."""
    buckets: Array
    tremble: Array
    explore_above: float


def lay_out(game: LimitGame) -> Layout:
    rounds = game.tree.rounds
    shape = (len(rounds), max(len(betting.nodes) for betting in rounds))
    columns = max(len(betting.moves_of(seat)) for betting in rounds for seat in range(2))
    rows = [2 * len(lines) * count for lines, count in zip(game.tree.stakes, game.buckets)]
    layout = Layout(
        size=np.array([len(betting.nodes) for betting in rounds]),
        to_act=np.zeros(shape, np.int64),
        children=np.zeros((*shape, 2), np.uint32),
        paid=np.zeros((*shape, 2), np.float32),
        close_number=np.zeros(shape, np.int64),
        closes=np.array([len(betting.closes) for betting in rounds]),
        moves=np.zeros((len(rounds), 2, columns), np.uint32),
        first_row=np.cumsum([0, *rows]),
        buckets=np.array(game.buckets),
        tremble=np.array(game.tremble or [0] * len(rounds), np.float32),
        explore_above=game.explore_above,
    )
    for street, betting in enumerate(rounds):
        for index, node in enumerate(betting.nodes):
            children = node.children.values()
            layout.to_act[street, index] = node.to_act
            layout.children[street, index] = min(children, default=0), max(children, default=-1) + 1
            layout.paid[street, index] = node.paid
        layout.close_number[street, betting.closes] = range(len(betting.closes))
        for seat in range(2):
            moves = betting.moves_of(seat)
            layout.moves[street, seat, : len(moves)] = moves
    layout.paid[0] += game.tree.stakes[0][0]
    return layout
