"""Leaning on a model of the opponent in no-limit.

The solver says what each choice wins from a sound player, with the later streets counted. To that
is added the difference that the model makes to the rest of this round and to the showdown.
"""

from __future__ import annotations

from itertools import compress
from typing import Iterator

import numpy as np

from baxter_poker.holdem.betting import BOARD_SIZES, Action, Street
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.adaptive.model import OpponentModel, Step, situation
from baxter_poker.policies.cfr.tree import CALL, FOLD, RAISE
from baxter_poker.solver.betting import Node, Round
from baxter_poker.solver.holes import HOLE_NUMBER, as_array, leads, runouts, unseen
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.look_ahead import LookAhead, OneHole
from baxter_poker.solver.search import Search
from baxter_poker.solver.situation import Situation, action_of

MOST_COST = 0.25
"""In pots: what a call or a bet may give up against a sound player, since the model knows little
of sizes."""
_DEAR_ODDS = 0.3
_SHUFFLES = 8


class NoLimitResponder:
    def __init__(self, search: Search, model: OpponentModel) -> None:
        self._search, self._model = search, model

    def worths(self, view: View) -> dict[Action, float]:
        now, seat, hole = Situation.of(view), view.seat, HOLE_NUMBER[view.hole]
        position = self._search.at(now, seat)
        betting, node = position.solution.round, position.node
        modelled = unseen(as_array(view.hole + view.board))
        sound = modelled * position.ranges[1 - seat]
        for step in self._steps(now, seat):
            modelled *= self._model.by_hole(step.street, step.situation, view.board)[step.choice]

        def as_solved(index: int) -> Array:
            return position._replace(place=index).chances

        def as_modelled(index: int) -> Array:
            then = betting.nodes[index]
            chances = self._model.by_hole(view.street, _situation(betting, then), view.board)
            kinds = _kinds(then)
            # All of its raises are taken to be of the least size.
            rows = chances[kinds] * (np.diff(kinds, prepend=-1) > 0)[:, None]
            return np.asarray(rows / rows.sum(axis=0))

        meeting = OneHole(leads(hole, runouts(view.hole, view.board, _SHUFFLES, seed=0)))
        usual, found = (
            LookAhead(betting.nodes, betting.start.stake, seat, meeting, replies).worths(
                position.place, rivals / rivals.sum()
            )
            for replies, rivals in ((as_solved, sound), (as_modelled, modelled))
        )
        sunk = betting.start.stake + node.paid[seat]
        solved = position.worths[:, hole] * view.stakes.big_blind + sunk
        is_cheap = solved >= solved.max() - MOST_COST * view.pot
        is_cheap[0] = True  # a check or a fold, which stakes nothing more
        actions = (action_of(choice, node, view) for choice in node.children)
        return dict(compress(zip(actions, (solved + found - usual).tolist()), is_cheap))

    def steps(self, outcome: Outcome) -> Iterator[Step]:
        last = outcome.moves[-1].street if outcome.moves else Street.PREFLOP
        depth, board = min(outcome.starting_stacks), outcome.board[: BOARD_SIZES[last]]
        return self._steps(
            Situation.after(outcome.stakes, depth, board, outcome.moves), outcome.seat
        )

    def _steps(self, now: Situation, seat: int) -> Iterator[Step]:
        if now.board:
            yield from self._steps(now.before(), seat)
        taken = now.choices[-1]
        for count, choice in enumerate(taken, 1):
            position = self._search.at(now.taking(taken[:count]), seat).before()
            node, betting = position.node, position.solution.round
            if node.to_act != seat:
                kinds = _kinds(node)
                kind = kinds[list(node.children).index(choice)]
                sound = position.chances[kinds == kind].sum(axis=0)
                yield Step(betting.start.street, _situation(betting, node), kind, sound)


def _kinds(node: Node) -> Array:
    """By choice: whether it is a fold, a call or a raise."""
    choices, high = np.array(list(node.children)), max(node.paid)
    return np.select([choices < high, choices == high], [FOLD, CALL], RAISE)


def _situation(betting: Round, node: Node) -> int:
    low, high = sorted(node.paid)
    odds = (high - low) / max(2 * (betting.start.stake + high), 1)
    return situation(node.bets, max(node.children) > high, not odds, odds > _DEAR_ODDS)
