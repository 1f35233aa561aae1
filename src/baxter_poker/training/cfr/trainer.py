"""Linear CFR (Brown and Sandholm, 2019) for any heads-up limit game."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from baxter_poker.solver.kernels import Array
from baxter_poker.training.cfr.game import Deals, LimitGame, lay_out
from baxter_poker.training.cfr.traversal import Tables, learn

_COLUMNS = 16
"""A seat has at most 13 choices in a round; 16 floats fill one line of the processor's cache."""


class Trainer:
    """Its whole state is `iterations` and the two tables."""

    def __init__(self, game: LimitGame, seed: int = 0) -> None:
        self.game = game
        self.seed = seed
        self.iterations = 0
        self._layout = lay_out(game)
        rows = self._layout.first_row[-1]
        self.regrets = _aligned_zeros(rows, np.float32)
        # Single floats would stop growing after some millions of additions.
        self.totals = _aligned_zeros(rows, np.float64)

    def run(self, iterations: int, jobs: int = 1) -> None:
        """With one job, a seed always gives the same tables."""
        numbers = range(self.iterations + 1, self.iterations + iterations + 1)
        if jobs == 1 or isinstance(self.game.deals, Deals):
            for number in numbers:
                self._iterate(number)
        else:
            with ThreadPoolExecutor(jobs) as threads:
                list(threads.map(self._iterate, numbers))
        self.iterations += iterations

    def average_strategy(self) -> list[Array]:
        """By street: the chance of the choice that leads to each node, by line, node and bucket."""
        rounds = enumerate(self.game.tree.rounds)
        return [betting.normalised(self.by_node(self.totals, street)) for street, betting in rounds]

    def by_node(self, table: Array, street: int) -> Array:
        """One street of a table, by line, node and bucket."""
        betting, buckets = self.game.tree.rounds[street], self.game.buckets[street]
        start, stop = self._layout.first_row[street : street + 2]
        rows = table[start:stop].reshape(-1, 2, buckets, _COLUMNS)
        result = np.zeros((len(rows), len(betting.nodes), buckets), np.float32)
        for seat in range(2):
            for column, node in enumerate(betting.moves_of(seat)):
                result[:, node] = rows[:, seat, :, column]
        return result

    def _iterate(self, number: int) -> None:
        """Regrets from a sample take effect at once. Exact ones converge faster if they wait for
        the last deal, and if the negative ones are then forgotten, as in CFR+."""
        rng = np.random.default_rng([self.seed, number])
        source = self.game.deals
        deals = source if isinstance(source, Deals) else source(rng)
        exact = deals is source
        for seat, seed in enumerate(rng.integers(1 << 32, size=2)):
            playing = self.regrets.copy() if exact else self.regrets
            tables = Tables(
                playing, self.regrets, self.totals, np.float32(number), float(number) ** 2
            )
            learn(self._layout, tables, deals, seat, seed)
            if exact:
                np.maximum(self.regrets, 0, out=self.regrets)


def _aligned_zeros(rows: int, kind: type) -> Array:
    """Rows that straddled cache lines would each cost two fetches from memory."""
    flat: Array = np.zeros((rows + 1) * _COLUMNS, kind)
    start = -flat.ctypes.data % 64 // flat.itemsize
    return flat[start : start + rows * _COLUMNS].reshape(rows, _COLUMNS)
