"""Who won how much, kept in a fixed number of batches so that memory does not grow."""

from __future__ import annotations

from typing import Sequence

import numpy as np

from baxter_poker.arena.statistics import Estimate, ratio_interval

MAX_BATCHES = 500


class Winnings:
    """A *unit* is all the play on one set of cards: a deal, or a freezeout, in every rotation.

    Luck cancels within a unit, so a unit is never split between batches.
    """

    def __init__(self, labels: Sequence[str], big_blind: int, units: int) -> None:
        self.labels = tuple(labels)
        self.big_blind = big_blind
        self._units = units
        self.batch_hands = np.zeros(min(units, MAX_BATCHES), np.int64)
        self.batch_chips = np.zeros((len(self.batch_hands), len(labels)), np.int64)

    @property
    def hands(self) -> int:
        return int(self.batch_hands.sum())

    def add(self, first_unit: int, chips: Sequence[Sequence[int]], hands: int = 1) -> None:
        """Each row of `chips` is what the players won, over `hands` hands, in one further unit."""
        units = np.arange(first_unit, first_unit + len(chips))
        batches = units * len(self.batch_hands) // self._units
        np.add.at(self.batch_chips, batches, np.asarray(chips))
        np.add.at(self.batch_hands, batches, hands)

    def chips(self, player: int) -> int:
        return int(self.batch_chips[:, player].sum())

    def mbb_per_hand(self, player: int) -> Estimate:
        """In thousandths of a big blind. Players are numbered in the order given, from 0."""
        return self.rate(self.batch_chips[:, player].tolist())

    def rate(self, batch_chips: Sequence[float]) -> Estimate:
        """Any chips counted by batch, in mbb/hand."""
        per_hand = ratio_interval(batch_chips, self.batch_hands.tolist())
        return per_hand.scaled(1000 / self.big_blind)
