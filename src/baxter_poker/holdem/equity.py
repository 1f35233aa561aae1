"""Equity: the share of the pot that a hand wins against random hands, with ties split."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import Card, verify_holding
from baxter_poker.holdem.rollouts import roll_out

MAX_OPPONENTS = 8
QUICK_ROLLOUTS = 500
PREFLOP_ROLLOUTS = 20_000


def monte_carlo_equity(
    hole: Sequence[Card], board: Sequence[Card], opponents: int, rollouts: int, rng: Random
) -> float:
    """The standard error is at most `0.5 / sqrt(rollouts)`."""
    if rollouts < 1:
        raise InputError(f"cannot estimate from {rollouts} rollouts; use at least 1")
    return roll_out(
        *_verified_bits(hole, board, opponents), opponents, rollouts, rng.getrandbits(63)
    )


def quick_equity(hole: Sequence[Card], board: Sequence[Card], opponents: int = 1) -> float:
    """An estimate for policies: cheap, and always the same for the same cards."""
    return _quick_equity(tuple(hole), tuple(board), opponents)


@lru_cache(maxsize=1024)
def _quick_equity(hole: tuple[Card, ...], board: tuple[Card, ...], opponents: int) -> float:
    hole_bits, board_bits = _verified_bits(hole, board, opponents)
    if not board:
        low, high = sorted(hole)
        return _preflop_equity(high.rank, low.rank, high.suit == low.suit, opponents)
    return roll_out(hole_bits, board_bits, opponents, QUICK_ROLLOUTS, hole_bits + 3 * board_bits)


@lru_cache(maxsize=None)
def _preflop_equity(high: int, low: int, suited: bool, opponents: int) -> float:
    hole = 1 << 4 * high | 1 << 4 * low + (not suited)
    return roll_out(hole, 0, opponents, PREFLOP_ROLLOUTS, hole)


def _verified_bits(hole: Sequence[Card], board: Sequence[Card], opponents: int) -> tuple[int, int]:
    """Compiled code checks nothing, so nothing impossible may reach it."""
    verify_holding(hole, board)
    if not 1 <= opponents <= MAX_OPPONENTS:
        raise InputError(f"cannot play {opponents} opponents; use 1 to {MAX_OPPONENTS}")
    board_bits = 0
    for card in board:
        board_bits |= 1 << card
    return 1 << hole[0] | 1 << hole[1], board_bits
