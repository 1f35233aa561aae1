"""The 40-card Spanish deck, and what three of its cards score."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

SUITS = ("espadas", "bastos", "oros", "copas")
RANKS = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)
SUITED_BONUS = 20


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def pips(self) -> int:
        """Face cards count nothing."""
        return self.rank if self.rank <= 7 else 0

    def __str__(self) -> str:
        return f"{self.rank} {self.suit}"


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


class Hand(NamedTuple):
    cards: frozenset[Card]
    envido: int
    """From 0 to 7 with three suits, and otherwise from 20 to 33."""
    flor: int
    """From 20 to 38 with three cards of one suit, and otherwise 0."""

    def __str__(self) -> str:
        return ", ".join(map(str, sorted(self.cards, key=DECK.index)))


def score_hand(*cards: Card) -> Hand:
    pairs = [SUITED_BONUS + a.pips + b.pips for a, b in combinations(cards, 2) if a.suit == b.suit]
    pips = [card.pips for card in cards]
    flor = SUITED_BONUS + sum(pips) if len(pairs) == 3 else 0
    return Hand(frozenset(cards), max(pairs or pips), flor)


@lru_cache(maxsize=None)
def all_hands() -> tuple[Hand, ...]:
    """All 9,880, scored once."""
    return tuple(score_hand(*cards) for cards in combinations(DECK, 3))


def deal(rng: Random) -> tuple[Hand, Hand]:
    """Two hands from one deck. Drawing whole hands is several times faster than shuffling."""
    hands = all_hands()
    first = hands[int(rng.random() * len(hands))]
    while True:
        second = hands[int(rng.random() * len(hands))]
        if first.cards.isdisjoint(second.cards):
            return first, second
