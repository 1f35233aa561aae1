"""The experiment of Hope, Brodhead and Kim (2020), section 5, under each reading of the paper.

Three players are dealt two cards, and each bets or folds without seeing what the others do. The
best hand among those who bet takes the pot. The paper counts no chips; here a bet is one chip.
"""

from __future__ import annotations

from itertools import combinations
from pathlib import Path
from random import Random
from typing import Iterator, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.arena.plots import chart
from baxter_poker.arena.statistics import Estimate, Tally
from baxter_poker.holdem.cards import DECK, Cards
from baxter_poker.holdem.compiled import evaluate
from baxter_poker.holdem.lookup import KEYS, MASKS
from baxter_poker.jit import compiled
from baxter_poker.policies import chen
from baxter_poker.policies.base import Seating
from baxter_poker.policies.net import NetPolicy

Odds = NDArray[np.float64]
"""The chance of betting, indexed by the two hole cards."""

PLAYERS = ("ichen", "chen", "random")
PAPER = {"ichen": 39.0, "chen": 32.0, "random": 29.0}
DEFAULT_READING = "rank-gap"
EQUAL_ENTRY = 0.43

_DEALS_AT_ONCE = 50_000
_HOLES = list(combinations(DECK, 2))


class Row(NamedTuple):
    reading: str
    player: str
    pots: Estimate
    """Percent of the pots that somebody entered, with ties split."""
    entered: float
    """Percent of the deals."""
    chips: Estimate
    """Won per 100 deals."""


class _Score:
    def __init__(self) -> None:
        self.pots, self.entries, self.chips = Tally(), Tally(), Tally()

    def add(self, bets: Odds, shares: Odds, entrants: NDArray[np.int64]) -> None:
        self.pots += _tally(shares[entrants > 0])
        self.entries += _tally(bets)
        self.chips += _tally(shares * entrants - bets)

    def row(self, reading: str, player: str) -> Row:
        pots, entries, chips = (
            tally.estimate().scaled(100) for tally in (self.pots, self.entries, self.chips)
        )
        return Row(reading, player, pots, entries.mean, chips)


def reproduce(deals: int, seed: int) -> list[Row]:
    """Every reading is played on the same deals. The default reading's rows come first."""
    readings = _readings()
    scores = {(reading, player): _Score() for reading in readings for player in PLAYERS}
    for cards, dice in _shuffles(deals, np.random.default_rng(seed)):
        strengths = _strengths(cards)
        for reading, odds in readings.items():
            seats = enumerate(odds)
            bets = dice < [table[cards[5 + 2 * seat], cards[6 + 2 * seat]] for seat, table in seats]
            winners = bets & (strengths == (strengths * bets).max(axis=0))
            shares = winners / np.maximum(winners.sum(axis=0), 1)
            for seat, player in enumerate(PLAYERS):
                scores[reading, player].add(
                    bets[seat].astype(float), shares[seat], bets.sum(axis=0)
                )
    return [score.row(*name) for name, score in scores.items()]


def plot(rows: list[Row], path: Path) -> None:
    groups = ["the paper", *dict.fromkeys(row.reading for row in rows)]
    with chart(path, "Pots won under each reading of the paper") as axes:
        for seat, player in enumerate(PLAYERS):
            own = [row for row in rows if row.player == player]
            heights = [PAPER[player], *(row.pots.mean for row in own)]
            bars = axes.bar(np.arange(len(groups)) + 0.27 * (seat - 1), heights, 0.25, label=player)
            axes.bar_label(bars, fmt="%.0f", padding=2)
        axes.set_xticks(range(len(groups)), groups)
        axes.set_ylabel("% of the pots entered")
        axes.legend(frameon=False, loc="upper left")


def _readings() -> dict[str, tuple[Odds, Odds, Odds]]:
    """What sits in the seats of iChen, Chen and the random player."""
    seating = Seating(Random(0), seats=len(PLAYERS))
    new, old = chen.ichen(seating), chen.chen(seating)
    always = np.ones((len(DECK), len(DECK)))
    coin = always / 2
    return {
        DEFAULT_READING: (_bets(new), _bets(old), coin),
        "literal": (_bets(chen.ichen_literal(seating)), _bets(chen.chen_literal(seating)), coin),
        "published-chen": (_bets(new), _bets(chen.chen_published(seating)), coin),
        "always-bet": (always, _bets(old), coin),
        "equal-entry": (_best_share(new, EQUAL_ENTRY), _best_share(old, EQUAL_ENTRY), coin),
    }


def _bets(policy: NetPolicy) -> Odds:
    return _by_cards(np.array([policy.verdict(_usual(hole)).decision == "bet" for hole in _HOLES]))


def _best_share(policy: NetPolicy, share: float) -> Odds:
    """Bets with its best hands. Those that score just the threshold bet some of the time."""
    scores = np.array([policy.verdict(_usual(hole)).score for hole in _HOLES])
    better = (scores > scores[:, None]).sum(axis=1)
    equal = (scores == scores[:, None]).sum(axis=1)
    return _by_cards(np.clip((share * len(_HOLES) - better) / equal, 0, 1))


def _usual(hole: Cards) -> Cards:
    """The same hand in clubs and diamonds, so that a net is fired 169 times and not 1,326."""
    low, high = hole
    return DECK[4 * low.rank], DECK[4 * high.rank + (low.suit != high.suit)]


def _by_cards(odds_by_hole: Odds) -> Odds:
    table = np.zeros((len(DECK), len(DECK)))
    table[np.triu_indices(len(DECK), 1)] = odds_by_hole
    return np.maximum(table, table.T)


def _shuffles(deals: int, rng: np.random.Generator) -> Iterator[tuple[NDArray[np.int64], Odds]]:
    """A column for each deal: the board, then the holes; and a random number for each player."""
    for done in range(0, deals, _DEALS_AT_ONCE):
        size = min(_DEALS_AT_ONCE, deals - done)
        decks = rng.permuted(np.tile(np.arange(len(DECK)), (size, 1)), axis=1)
        yield decks[:, : 5 + 2 * len(PLAYERS)].T.copy(), rng.random((len(PLAYERS), size))


@compiled
def _strengths(cards: NDArray[np.int64]) -> NDArray[np.int64]:
    strengths = np.empty((len(PLAYERS), cards.shape[1]), np.int64)
    for deal in range(cards.shape[1]):
        for seat in range(len(PLAYERS)):
            key = mask = 0
            for row in (0, 1, 2, 3, 4, 5 + 2 * seat, 6 + 2 * seat):
                key += KEYS[cards[row, deal]]
                mask += MASKS[cards[row, deal]]
            strengths[seat, deal] = evaluate(key, mask)
    return strengths


def _tally(samples: Odds) -> Tally:
    return Tally(len(samples), float(samples.sum()), float(np.square(samples).sum()))
