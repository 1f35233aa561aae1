"""The five cards that make a hand, and its name as players say it."""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from typing import Sequence

from baxter_poker.holdem.cards import Card, Cards
from baxter_poker.holdem.evaluator import hand_name, strength

RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)

_FIVE, _ACE = RANK_NAMES.index("five"), RANK_NAMES.index("ace")
_PHRASES = {
    "high card": "{top} high",
    "pair": "a pair of {first}",
    "two pair": "two pair, {first} and {second}",
    "three of a kind": "three {first}",
    "straight": "a straight to the {top}",
    "flush": "a flush, {top} high",
    "full house": "a full house, {first} full of {second}",
    "four of a kind": "four {first}",
    "straight flush": "a straight flush to the {top}",
    "royal flush": "a royal flush",
}


def best_five(cards: Sequence[Card]) -> Cards:
    """In the order in which they count. Of cards that are as good, the earlier is taken."""
    five = max(combinations(cards, 5), key=strength)
    counts = Counter(card.rank for card in five)
    ordered = sorted(five, key=lambda card: (-counts[card.rank], -card.rank))
    ace_is_low = [card.rank for card in ordered[:2]] == [_ACE, _FIVE] and len(counts) == 5
    return (*ordered[1:], ordered[0]) if ace_is_low else tuple(ordered)


def describe(cards: Sequence[Card]) -> str:
    """Such as `a pair of nines`."""
    first, second, *_ = dict.fromkeys(RANK_NAMES[card.rank] for card in best_five(cards))
    return _PHRASES[hand_name(cards)].format(top=first, first=_many(first), second=_many(second))


def _many(rank: str) -> str:
    return "sixes" if rank == "six" else f"{rank}s"
