"""Heads-up limit Hold'em for the trainer, and the strategy that is kept from it."""

from __future__ import annotations

import numpy as np

from baxter_poker.holdem.betting import BOARD_SIZES
from baxter_poker.policies.cfr.abstraction import TEXTURES, Abstraction, clusters_on, texture
from baxter_poker.policies.cfr.strategy import Strategy, in_parts
from baxter_poker.policies.cfr.tree import CALL, HOLDEM
from baxter_poker.solver.holes import HOLE_NUMBER, strengths_on
from baxter_poker.solver.kernels import Array, kernel
from baxter_poker.training.cfr.game import Deals, LimitGame
from baxter_poker.training.cfr.trainer import Trainer

BOARDS = 100
"""In one iteration."""
HANDS = 32
"""For each seat on each board."""
EXPLORE_ABOVE = 0.4
TREMBLE = (0.004, 0.001, 0.0005, 0.0002)
_POOLED_VISITS = 30


def holdem(abstraction: Abstraction) -> LimitGame:
    keys, table, centres, _ = abstraction
    counts = np.array(abstraction.counts)

    def deal(rng: np.random.Generator) -> Deals:
        decks = rng.random((BOARDS, 52)).argsort()
        holes = draw_holes(decks)
        buckets, strengths = _describe(decks, holes, keys, table, centres[-1], counts)
        order = strengths.argsort()
        return Deals(
            np.take_along_axis(buckets, order[:, :, None], axis=3),
            np.take_along_axis(strengths, order, axis=2),
            np.ones(BOARDS, np.float32),
        )

    return LimitGame(HOLDEM, abstraction.buckets, deal, EXPLORE_ABOVE, TREMBLE)


def draw_holes(decks: Array) -> Array:
    """After the board, each seat takes 23 cards and pairs them up in several ways."""
    hand = np.arange(HANDS)
    first, second = hand % 23, (hand + 1 + hand // 23) % 23
    halves = decks[:, 5:51].reshape(-1, 2, 23)
    return np.ascontiguousarray(HOLE_NUMBER[halves[..., first], halves[..., second]])


@kernel
def _describe(
    decks: Array, holes: Array, keys: Array, table: Array, centres: Array, counts: Array
) -> tuple[Array, Array]:
    deals, seats, hands = holes.shape
    buckets = np.empty((deals, seats, len(BOARD_SIZES), hands), np.uint16)
    strengths = np.empty((deals, seats, hands), np.uint16)
    for deal in range(deals):
        showdown = strengths_on(decks[deal, :5])
        for street, size in enumerate(BOARD_SIZES):
            board = decks[deal, :size]
            clusters = clusters_on(board, keys, table, centres)
            first = texture(board) * counts[street]
            for seat in range(seats):
                for hand in range(hands):
                    buckets[deal, seat, street, hand] = first + clusters[holes[deal, seat, hand]]
                    strengths[deal, seat, hand] = showdown[holes[deal, seat, hand]]
    return buckets, strengths


def finished_strategy(trainer: Trainer, abstraction: Abstraction) -> Strategy:
    """The average strategy, made fit to play spots that it seldom or never came to.

    A bucket with few visits leans on its cluster's average over all textures. Where the cluster
    never comes, its regrets stand in, since those are kept even for lines that it avoids.
    """
    visit = np.float32(max(trainer.iterations, 1) ** 2 / 3)
    parts = []
    for street, betting in enumerate(HOLDEM.rounds):
        totals = trainer.by_node(trainer.totals, street) / visit
        regrets = _by_cluster(trainer.by_node(trainer.regrets, street), street)
        regrets[:, [node.children[CALL] for _, node in betting.decisions]] += 1e-10  # if all are 0
        pooled = betting.normalised(_by_cluster(totals, street) + betting.normalised(regrets) / 4)
        totals += _POOLED_VISITS * np.tile(pooled, TEXTURES[street])
        parts.append(in_parts(betting.normalised(totals), betting))
    return Strategy(abstraction, parts)


def _by_cluster(table: Array, street: int) -> Array:
    return np.asarray(table.reshape(*table.shape[:2], TEXTURES[street], -1).sum(axis=2))
