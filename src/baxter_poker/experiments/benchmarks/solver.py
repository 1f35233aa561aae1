"""Ten turns and rivers of no-limit, with no pooling, each solved to 0.5% of the pot."""

from __future__ import annotations

import time
from typing import Iterator, NamedTuple

import numpy as np

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.holdem.betting import Game, Stakes, Street
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.policies.cfr.features import EQUITY
from baxter_poker.policies.cfr.strategy import load_strategy
from baxter_poker.solver.betting import Round, Sizes, Start
from baxter_poker.solver.holes import STARTING_HAND
from baxter_poker.solver.kernels import Array
from baxter_poker.solver.subgame import Outlook, Subgame

GOAL = 0.005
STAKES, POT = Stakes(Game.NO_LIMIT), 100
SIZES = Sizes(((0.5, 1.0), (0.75,)), largest_all_in=3)
_CHECK_EVERY = 10


class Spot(NamedTuple):
    board: str
    behind: int
    bands: tuple[tuple[float, float], ...]
    """By seat: the holes that it has, as shares from the best down."""

    @property
    def ranges(self) -> Array:
        equities = load_strategy().abstraction.centres[0][EQUITY][STARTING_HAND]
        places = (equities[:, None] < equities).mean(axis=1)
        return np.array([(top <= places) & (places < end) for top, end in self.bands], np.float32)

    def subgame(self, ranges: Array) -> Subgame:
        board = parse_cards(self.board)
        start = Start(STAKES, Street(len(board) - 2), POT // 2, self.behind)
        return Subgame(board, ranges, Round(start, SIZES), Outlook(SIZES))


_WIDE, _RAISED = ((0.1, 0.8), (0, 0.9)), ((0.05, 0.5), (0, 0.4))
_RERAISED = (0, 0.15), (0.03, 0.3)
SPOTS = (
    Spot("Ks9d4c2h", 400, _WIDE),
    Spot("Th9h6cQs", 300, _RAISED),
    Spot("As8s3s8d", 500, _RAISED),
    Spot("Qd7c7h2d", 150, _RERAISED),
    Spot("6c5c4dJc", 200, _WIDE),
    Spot("Ks9d4c2hAs", 800, _WIDE),
    Spot("Th9h6cQs2h", 300, _RAISED),
    Spot("As8s3s8d5c", 500, _WIDE),
    Spot("Qd7c7h2dJd", 150, _RERAISED),
    Spot("6c5c4dJcKh", 400, _RAISED),
)


def measure(quick: bool) -> Iterator[Figure]:
    for spot in (SPOTS[3], SPOTS[-1]):
        spot.subgame(spot.ranges).iterate(1)  # compiling is not timed
    for spot in SPOTS[-2:] if quick else SPOTS:
        ranges, started = spot.ranges, time.process_time()
        subgame = spot.subgame(ranges)
        _solve(subgame)
        seconds = time.process_time() - started
        share = subgame.value(0) * STAKES.big_blind / POT + 0.5
        note = f"the first to act gets {share:.2%} of the pot"
        yield Figure(f"{spot.board} solved", seconds, "s", note=note)


def _solve(subgame: Subgame) -> None:
    subgame.iterate(_CHECK_EVERY)
    while subgame.exploitability() * STAKES.big_blind > GOAL * POT:
        subgame.iterate(_CHECK_EVERY)
