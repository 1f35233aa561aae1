"""The value of a poker hand."""

from __future__ import annotations

from bisect import bisect_left
from typing import Sequence

from treys.lookup import LookupTable

from baxter_poker.holdem.cards import Card
from baxter_poker.holdem.lookup import DISTINCT_HANDS, KEYS, MASKS, look_up

HAND_CLASSES = tuple(LookupTable.RANK_CLASS_TO_STRING[rank].lower() for rank in range(9, 0, -1))
"""From `high card` up to `straight flush`, in treys' words."""

_WORST_RANKS = sorted(LookupTable.MAX_TO_RANK_CLASS, reverse=True)
_CLASS_TOPS = [DISTINCT_HANDS - worst for worst in _WORST_RANKS[1 : len(HAND_CLASSES)]]
_KEYS, _MASKS = KEYS.tolist(), MASKS.tolist()


def strength(cards: Sequence[Card]) -> int:
    """The best five of five to seven cards, from 1 (seven high) to 7462 (a royal flush)."""
    if not 5 <= len(cards) <= 7:
        raise ValueError(f"a poker hand is made from five to seven cards, not {len(cards)}")
    key = mask = 0
    for card in cards:
        key += _KEYS[card]
        mask += _MASKS[card]
    return look_up(key, mask)


def hand_class(hand_strength: int) -> int:
    """Where a strength falls in `HAND_CLASSES`."""
    return bisect_left(_CLASS_TOPS, hand_strength)


def hand_name(cards: Sequence[Card]) -> str:
    """The class of the best five cards, such as `two pair`."""
    value = strength(cards)
    return "royal flush" if value == DISTINCT_HANDS else HAND_CLASSES[hand_class(value)]
