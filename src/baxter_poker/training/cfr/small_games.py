"""Kuhn and Leduc poker, which are small enough for an exact best response."""

from __future__ import annotations

from itertools import permutations
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.policies.cfr.tree import FOLDED, Cursor, Round, Tree
from baxter_poker.solver.kernels import Array
from baxter_poker.training.cfr.game import Deals, LimitGame

RANKS = 3


class SmallGame(NamedTuple):
    """One card each from a deck of three ranks, and before any second round one on the board.

    A bucket is the card's rank, and in the second round `RANKS * board + rank`: nothing is lost.
    """

    tree: Tree
    suits: int

    def for_training(self) -> LimitGame:
        ranks, counts = np.unique(self._every_deal(), axis=0, return_counts=True)
        deals = Deals(
            np.ascontiguousarray(self._buckets(ranks)[..., None], np.uint16),
            np.ascontiguousarray(self._strengths(ranks)[..., None], np.uint16),
            counts.astype(np.float32),
        )
        buckets = [RANKS, RANKS * RANKS][: len(self.tree.rounds)]
        return LimitGame(self.tree, buckets, deals)

    def exploitability(self, strategy: Sequence[Array]) -> float:
        """Chips a hand that a best response wins, averaged over the seats, as in OpenSpiel."""
        ranks = self._every_deal()
        buckets, strengths = self._buckets(ranks), self._strengths(ranks)

        def winnings(seat: int, spot: Cursor, reach: Array) -> Array:
            """By deal, times the chance of the deal and of the other seat's choices."""
            node = self.tree.node(spot)
            if not node.children:
                lead = strengths[:, seat] - strengths[:, 1 - seat]
                if node.to_act == FOLDED:
                    lead = node.paid[seat] - node.paid[1 - seat]
                prize = self.tree.stakes[spot.street][spot.line] + min(node.paid)
                return np.asarray(reach * prize * np.sign(lead))
            held = buckets[:, node.to_act, spot.street]
            values = []
            for choice, child in node.children.items():
                played = 1 if node.to_act == seat else strategy[spot.street][spot.line, child, held]
                values.append(winnings(seat, self.tree.after(spot, choice), reach * played))
            if node.to_act != seat:
                return np.asarray(sum(values))
            best = np.argmax([np.bincount(held, value) for value in values], axis=0)
            return np.asarray(np.choose(best[held], values))

        even = np.full(len(ranks), 1 / len(ranks))
        return float(np.mean([winnings(seat, Cursor(), even).sum() for seat in range(2)]))

    def _every_deal(self) -> Array:
        """The ranks of each seat's card and of the board's, by deal."""
        cards = permutations(range(RANKS * self.suits), 1 + len(self.tree.rounds))
        return np.array([[card // self.suits for card in deal] for deal in cards])

    def _buckets(self, ranks: Array) -> Array:
        holes, board = ranks[:, :2], ranks[:, -1:]
        return np.stack([holes, RANKS * board + holes][: len(self.tree.rounds)], axis=2)

    def _strengths(self, ranks: Array) -> Array:
        holes, boards = ranks[:, :2], ranks[:, None, 2:]
        return np.add(holes, RANKS * (holes[..., None] == boards).any(axis=2))


KUHN = SmallGame(Tree(Round(bet=1, cap=1), ante=1), suits=1)
LEDUC = SmallGame(Tree(Round(bet=2, cap=2), Round(bet=4, cap=2), ante=1), suits=2)
