"""How two cards fare against each holding that an opponent could have."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from baxter_poker.holdem.cards import DECK, Cards
from baxter_poker.holdem.compiled import evaluate
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.evaluator import hand_class
from baxter_poker.holdem.lookup import DISTINCT_HANDS, KEYS, MASKS
from baxter_poker.jit import compiled

_RUNOUTS = 4
"""Boards drawn for each of the thousand or so holdings. The river needs none, and is exact."""
_CLASSES = np.array([hand_class(value) for value in range(DISTINCT_HANDS + 1)], np.int8)
_CLASS_BY_MATCHES = np.array([0, 1, 2, 3, -1, -1, 7])
"""Of fewer than five cards, by how many pairs of them share a rank: three of a kind makes 3."""


class Prospects(NamedTuple):
    ahead: float
    """The share of holdings that the hand beats as the board stands, ties counting half."""
    improvement: float
    """The chance of being behind now and winning in the end."""
    danger: float
    """The chance of being ahead now and losing in the end: the opponent's improvement."""
    outs: int
    """As `holdem.outs` counts them, which is too slow for every decision of a long match."""
    running_equity: NDArray[Any]
    """Equity against the best holding, the best two, and so on."""

    def equity(self, top: float = 1.0) -> float:
        """Against one opponent who holds one of the strongest `top` of holdings, from 0 to 1."""
        return float(self.running_equity[round(top * (len(self.running_equity) - 1))])


@lru_cache(maxsize=256)
def prospects(hole: Cards, board: Cards) -> Prospects:
    """The same cards always give the same answer."""
    ours, shared = np.array(sorted(hole)), np.array(sorted(board), np.int64)
    holdings, strengths, now, end = _duel_all(ours, shared)
    if not board:
        strengths = DISTINCT_HANDS * _preflop_equities()[holdings.astype(np.int64)]
    count = len(now)
    best_first = np.argsort((-strengths).astype(np.int16), kind="stable")
    ahead, in_the_end, throughout = float(now.sum()), float(end.sum()), float(now @ end)
    return Prospects(
        ahead / count,
        (in_the_end - throughout) / count,
        (ahead - throughout) / count,
        _count_outs(ours, shared) if 0 < len(board) < 5 else 0,
        end[best_first].cumsum() / np.arange(1, count + 1),
    )


@lru_cache(maxsize=None)
def _preflop_equities() -> NDArray[Any]:
    """By `52 * higher card + lower card`."""
    return np.array([quick_equity((a, b), ()) if a > b else 0.0 for a in DECK for b in DECK])


@compiled
def _class_of(cards: NDArray[Any]) -> int:
    key = mask = matches = 0
    for place, card in enumerate(cards):
        key, mask = key + KEYS[card], mask + MASKS[card]
        for earlier in cards[:place]:
            matches += earlier >> 2 == card >> 2
    return int(_CLASSES[evaluate(key, mask)] if len(cards) >= 5 else _CLASS_BY_MATCHES[matches])


@compiled
def _count_outs(hole: NDArray[Any], board: NDArray[Any]) -> int:
    cards = np.zeros(len(board) + 3, np.int64)
    for place in range(len(cards) - 1):
        cards[place] = hole[place] if place < 2 else board[place - 2]
    lead = _class_of(cards[:-1]) - _class_of(cards[2:-1])
    outs = 0
    for card in range(52):
        cards[-1] = card
        if card not in cards[:-1]:
            outs += _class_of(cards) - _class_of(cards[2:]) > lead
    return outs


@compiled
def _duel_all(hole: NDArray[Any], board: NDArray[Any]) -> NDArray[Any]:
    """Rows of: each holding, its strength, and our share of the pot now and on the river."""
    board_key = board_mask = 0
    for card in board:
        board_key += KEYS[card]
        board_mask += MASKS[card]
    our_key, our_mask = KEYS[hole[0]] + KEYS[hole[1]], MASKS[hole[0]] + MASKS[hole[1]]
    seen = our_mask + board_mask
    chance = (seen + 7 * our_key) % 2147483646 + 1
    runouts = _RUNOUTS if len(board) < 5 else 1
    duels = np.zeros((4, (50 - len(board)) * (49 - len(board)) // 2))
    column = 0
    for high in range(52):
        for low in range(high):
            their_key, their_mask = KEYS[high] + KEYS[low], MASKS[high] + MASKS[low]
            if their_mask & seen:
                continue
            duels[0, column] = 52 * high + low
            if len(board):
                theirs = evaluate(board_key + their_key, board_mask + their_mask)
                ours = evaluate(board_key + our_key, board_mask + our_mask)
                duels[1, column] = theirs
                duels[2, column] = (1 + np.sign(ours - theirs)) / 2
            for _ in range(runouts):
                key, mask, due = board_key, board_mask, 5 - len(board)
                while due:
                    chance = chance * 48271 % 2147483647  # Park and Miller's generator
                    card = chance * 52 >> 31
                    if not MASKS[card] & (mask | our_mask | their_mask):
                        key, mask, due = key + KEYS[card], mask + MASKS[card], due - 1
                ours = evaluate(key + our_key, mask + our_mask)
                theirs = evaluate(key + their_key, mask + their_mask)
                duels[3, column] += (1 + np.sign(ours - theirs)) / (2 * runouts)
            column += 1
    return duels
