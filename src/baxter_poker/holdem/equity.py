"""Equity: the share of the pot that a hand wins against other hands, with ties split."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from math import comb, isnan
from random import Random
from typing import NamedTuple, Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, Card, verify_board, verify_holding
from baxter_poker.holdem.ranges import RANDOM, Range

MAX_OPPONENTS = 8
QUICK_ROLLOUTS = 512
PREFLOP_ROLLOUTS = 40_000
"""Heads-up. It is divided by the number of opponents, so that each table costs the same."""


class Chances(NamedTuple):
    equity: float
    win: float
    """Of having the only best hand."""
    tie: float


def sampled_chances(
    hole: Sequence[Card], board: Sequence[Card], opponents: int, rollouts: int, rng: Random
) -> Chances:
    """By Monte Carlo. Each standard error is at most `0.5 / sqrt(rollouts)`."""
    if rollouts < 1:
        raise InputError(f"cannot estimate from {rollouts} rollouts; use at least 1")
    _verify(hole, board, opponents)
    return _roll_out(_bits(hole), _bits(board), opponents, rollouts, rng.getrandbits(63))


def range_chances(
    ranges: Sequence[Range], board: Sequence[Card], rollouts: int, rng: Random
) -> Chances:
    """Of the first range against the others, by Monte Carlo."""
    import numpy as np

    from baxter_poker.holdem.rollouts import roll_out_ranges

    verify_board(board)
    _verify_opponents(len(ranges) - 1)
    on_board = _bits(board)
    hands, sizes = np.zeros((len(ranges), len(RANDOM)), np.int64), np.zeros(len(ranges), np.int64)
    for seat, held in enumerate(ranges):
        possible = sorted(bits for bits in map(_bits, held) if not bits & on_board)
        if not possible:
            raise InputError(f"each hand of player {seat + 1} has a card of the board; change one")
        if held != RANDOM:
            hands[seat, : len(possible)], sizes[seat] = possible, len(possible)
    chances = Chances(*roll_out_ranges(hands, sizes, on_board, rollouts, rng.getrandbits(63)))
    if isnan(chances.equity):
        raise InputError("these hands need the same cards, and cannot be dealt together; widen one")
    return chances


def exact_chances(hole: Sequence[Card], board: Sequence[Card]) -> Chances:
    """Heads-up, over every deal. That takes about 10 ms on the flop, and too long before it."""
    from baxter_poker.holdem.rollouts import against_every_hand

    _verify(hole, board, 1)
    if not board:
        raise InputError("exact equity needs a flop; give a board, or use rollouts")
    unseen = [1 << card for card in DECK if card not in hole and card not in board]
    hole_bits, board_bits = _bits(hole), _bits(board)
    endings = combinations(unseen, 5 - len(board))
    shares = [against_every_hand(hole_bits, board_bits + sum(ending)) for ending in endings]
    return Chances(*(sum(column) / len(shares) for column in zip(*shares)))


def heads_up_deals(board_size: int) -> int:
    """The number of ways to finish the board and give one opponent a hand."""
    return comb(50 - board_size, 5 - board_size) * comb(45, 2)


def quick_chances(hole: Sequence[Card], board: Sequence[Card], opponents: int = 1) -> Chances:
    """An estimate for policies: cheap, and always the same for the same cards."""
    return _quick_chances(tuple(hole), tuple(board), opponents)


def monte_carlo_equity(
    hole: Sequence[Card], board: Sequence[Card], opponents: int, rollouts: int, rng: Random
) -> float:
    return sampled_chances(hole, board, opponents, rollouts, rng).equity


def exact_equity(hole: Sequence[Card], board: Sequence[Card]) -> float:
    return exact_chances(hole, board).equity


def quick_equity(hole: Sequence[Card], board: Sequence[Card], opponents: int = 1) -> float:
    return _quick_chances(tuple(hole), tuple(board), opponents).equity


def preflop_rank(hole: Sequence[Card], opponents: int = 1) -> float:
    """The share of all 1,326 hands that have more equity than this one: 0 for aces."""
    return _preflop_ranks(opponents)[quick_equity(hole, (), opponents)]


@lru_cache(maxsize=None)
def _preflop_ranks(opponents: int) -> dict[float, float]:
    equities = sorted(quick_equity(hole, (), opponents) for hole in combinations(DECK, 2))
    return {equity: 1 - (place + 1) / len(equities) for place, equity in enumerate(equities)}


@lru_cache(maxsize=4096)
def _quick_chances(hole: tuple[Card, ...], board: tuple[Card, ...], opponents: int) -> Chances:
    _verify(hole, board, opponents)
    if not board:
        low, high = sorted(hole)
        return _preflop_chances(high.rank, low.rank, high.suit == low.suit, opponents)
    hole_bits, board_bits = _bits(hole), _bits(board)
    seed = hole_bits + 3 * board_bits
    return _roll_out(hole_bits, board_bits, opponents, QUICK_ROLLOUTS, seed)


@lru_cache(maxsize=None)
def _preflop_chances(high: int, low: int, suited: bool, opponents: int) -> Chances:
    hole_bits = _bits([DECK[4 * high], DECK[4 * low + (not suited)]])
    return _roll_out(hole_bits, 0, opponents, PREFLOP_ROLLOUTS // opponents, hole_bits)


def _roll_out(hole: int, board: int, opponents: int, rollouts: int, seed: int) -> Chances:
    from baxter_poker.holdem.rollouts import roll_out  # so that a game starts before numba loads

    return Chances(*roll_out(hole, board, opponents, rollouts, seed))


def _verify(hole: Sequence[Card], board: Sequence[Card], opponents: int) -> None:
    """Compiled code checks nothing, so nothing impossible may reach it."""
    verify_holding(hole, board)
    _verify_opponents(opponents)


def _verify_opponents(opponents: int) -> None:
    if not 1 <= opponents <= MAX_OPPONENTS:
        raise InputError(f"cannot play {opponents} opponents; use 1 to {MAX_OPPONENTS}")


def _bits(cards: Sequence[Card]) -> int:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits
