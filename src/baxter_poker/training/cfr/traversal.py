"""The compiled heart of the trainer: one walk of the betting tree for many hands at once.

A deal gives each seat several hands, drawn from separate parts of the deck. Any of one seat's can
then meet any of the other's, so n hands a seat settle n * n showdowns for the price of n.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from baxter_poker.policies.cfr.tree import CLOSED, FOLDED
from baxter_poker.solver.kernels import Array, bare_kernel
from baxter_poker.training.cfr.game import Deals, Layout

LEAST_VISIT_CHANCE = 0.03
"""Even a line that the opponent hardly takes is explored this often."""


class Tables(NamedTuple):
    """What an iteration reads and adds to. The arrays go by row and choice."""

    playing: Array
    """The regrets that the choices are made from. They may be `regrets` itself."""
    regrets: Array
    totals: Array
    """How often each choice has been made."""
    weight: np.float32
    """Of this iteration in the regrets."""
    say: float
    """Its weight in the totals."""


class _Work(NamedTuple):
    """The round in progress on each street. The first three go by street, node and hand."""

    chance: Array
    """Of the choice that leads to the node."""
    reach: Array
    """The chance that the opponent plays to the node."""
    value: Array
    """To the learner, in chips, times the opponent's reach."""
    rows: Array
    """By street, seat and hand: its row in the tables."""
    beaten: Array
    """By hand: how many of the opponent's are weaker, and how many are no stronger."""
    spare: Array
    line: Array
    cursor: Array
    stake: Array
    boost: Array


def learn(game: Layout, tables: Tables, deals: Deals, seat: int, seed: int) -> None:
    """Add to a seat's regrets and to the other's totals. Threads may share tables without locks."""
    streets, nodes = game.to_act.shape
    hands = deals.strengths.shape[2]
    chance, reach, value = np.zeros((3, streets, nodes, hands), np.float32)
    rows, beaten = np.zeros((streets, 2, hands), np.uint32), np.zeros((hands, 2), np.uint32)
    line, cursor = np.zeros((2, streets), np.int64)
    stake, boost = np.zeros((2, streets), np.float32)
    spare = np.zeros(hands + 1, np.float32)
    work = _Work(chance, reach, value, rows, beaten, spare, line, cursor, stake, boost)
    _learn(game, tables, work, deals, seat, seed)


@bare_kernel
def _learn(game: Layout, tables: Tables, work: _Work, deals: Deals, seat: int, seed: int) -> None:
    np.random.seed(seed)
    for deal in range(len(deals.chances)):
        mine, theirs = deals.strengths[deal, seat], deals.strengths[deal, 1 - seat]
        for margin in range(2):
            count = 0
            for hand in range(len(mine)):
                while count < len(theirs) and theirs[count] < mine[hand] + margin:
                    count += 1
                work.beaten[hand, margin] = count
                work.reach[0, 0, hand] = deals.chances[deal]
        _walk(game, tables, work, deals.buckets[deal], seat)


@bare_kernel
def _walk(game: Layout, tables: Tables, work: _Work, held: Array, seat: int) -> None:
    """Depth first, with a stack of its own since numba cannot cache a recursive function."""
    value, cursor = work.value, work.cursor
    street = cursor[0] = 0
    while street >= 0:
        if cursor[street] == 0:
            _look_up(game, tables.playing, work, held, street)
            _choose(game, work, seat, street)
            _settle(game, work, seat, street)
        cursor[street] += 1
        if cursor[street] < game.size[street] and street + 1 < len(game.size):
            street += _explore(game, work, street, cursor[street])
            continue
        _back_up(game, work, seat, street)
        rows, moves = work.rows[street], game.moves[street]
        _add(tables.regrets, rows[seat], moves[seat], value[street], tables.weight)
        _add(tables.totals, rows[1 - seat], moves[1 - seat], work.reach[street], tables.say)
        street -= 1
        if street >= 0:
            node, boost = cursor[street], work.boost[street + 1]
            for hand in range(value.shape[2]):
                stand_in = boost * value[street, node, hand]
                value[street, node, hand] += value[street + 1, 0, hand] - stand_in


@bare_kernel
def _explore(game: Layout, work: _Work, street: int, node: int) -> bool:
    """Whether to go on from a node to the next street, which is then made ready.

    A line that the opponent seldom takes is seldom explored. A plain showdown stands in for it,
    and the visits that are made are boosted to correct that, so the estimate has no bias.
    """
    if game.to_act[street, node] != CLOSED:
        return False
    reach, hands = work.reach, work.reach.shape[2]
    mass = np.float32(0)
    for hand in range(hands):
        mass += reach[street, node, hand]
    chance = min(max(float(mass) / hands / game.explore_above, LEAST_VISIT_CHANCE), 1.0)
    if mass < 1e-9 or np.random.random() >= chance:
        return False
    later = street + 1
    work.line[later] = work.line[street] * game.closes[street] + game.close_number[street, node]
    work.stake[later] = work.stake[street] + game.paid[street, node, 0]
    work.cursor[later], work.boost[later] = 0, 1 / chance
    for hand in range(hands):
        reach[later, 0, hand] = reach[street, node, hand] * work.boost[later]
    return True


@bare_kernel
def _look_up(game: Layout, regrets: Array, work: _Work, held: Array, street: int) -> None:
    chance, rows = work.chance[street], work.rows[street]
    for seat in range(2):
        first = game.first_row[street] + (2 * work.line[street] + seat) * game.buckets[street]
        for hand in range(chance.shape[1]):
            rows[seat, hand] = first + held[seat, street, hand]
            # Touching every row first lets their fetches from memory overlap.
            work.spare[hand] = regrets[rows[seat, hand], 0]
    for seat in range(2):
        moves = game.moves[street, seat]
        for hand in range(chance.shape[1]):
            row = rows[seat, hand]
            for column in range(len(moves)):
                chance[moves[column], hand] = regrets[row, column]


@bare_kernel
def _choose(game: Layout, work: _Work, seat: int, street: int) -> None:
    """Choose in proportion to positive regret, and pass the opponent's reach down the round."""
    chance, reach, total = work.chance[street], work.reach[street], work.spare
    hands = reach.shape[1]
    for node in range(game.size[street]):
        start, stop = game.children[street, node, 0], game.children[street, node, 1]
        if start == stop:
            continue
        for hand in range(hands):
            total[hand] = 0
        for child in range(start, stop):
            for hand in range(hands):
                chance[child, hand] = max(chance[child, hand], np.float32(1e-15))
                total[hand] += chance[child, hand]
        tremble = game.tremble[street]
        steady = np.float32(1 - tremble * (stop - start))
        if game.to_act[street, node] == seat:
            steady, tremble = np.float32(0), np.float32(1)  # the learner tries every choice
        for child in range(start, stop):
            for hand in range(hands):
                chance[child, hand] /= total[hand]
                reach[child, hand] = reach[node, hand] * (chance[child, hand] * steady + tremble)


@bare_kernel
def _settle(game: Layout, work: _Work, seat: int, street: int) -> None:
    """Value each end of the round: a fold, or else a showdown with no more betting."""
    reach, value, below, beaten = work.reach[street], work.value[street], work.spare, work.beaten
    hands = reach.shape[1]
    for node in range(game.size[street]):
        mine, theirs = game.paid[street, node, seat], game.paid[street, node, 1 - seat]
        prize, mass = np.float32(work.stake[street] + min(mine, theirs)), np.float32(0)
        if game.to_act[street, node] == FOLDED:
            for hand in range(hands):
                mass += reach[node, hand]
            mass *= prize if mine > theirs else -prize
            for hand in range(hands):
                value[node, hand] = mass
        elif game.to_act[street, node] == CLOSED:
            below[0] = 0
            for hand in range(hands):
                mass += reach[node, hand]
                below[hand + 1] = mass
            for hand in range(hands):
                value[node, hand] = prize * (below[beaten[hand, 0]] + below[beaten[hand, 1]] - mass)


@bare_kernel
def _back_up(game: Layout, work: _Work, seat: int, street: int) -> None:
    """Pass values up the round, leaving each of the learner's choices with its regret."""
    chance, value = work.chance[street], work.value[street]
    hands = value.shape[1]
    for node in range(game.size[street] - 1, -1, -1):
        start, stop = game.children[street, node, 0], game.children[street, node, 1]
        if start == stop:
            continue
        for hand in range(hands):
            value[node, hand] = 0
        if game.to_act[street, node] != seat:
            for child in range(start, stop):
                for hand in range(hands):
                    value[node, hand] += value[child, hand]
            continue
        for child in range(start, stop):
            for hand in range(hands):
                value[node, hand] += chance[child, hand] * value[child, hand]
        for child in range(start, stop):
            for hand in range(hands):
                value[child, hand] -= value[node, hand]


@bare_kernel
def _add(
    table: Array, rows: Array, moves: Array, amounts: Array, weight: float | np.float32
) -> None:
    for hand in range(len(rows)):
        row = rows[hand]
        for column in range(len(moves)):
            table[row, column] += weight * amounts[moves[column], hand]
