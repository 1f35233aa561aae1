"""Where virtual cards come from."""

from __future__ import annotations

from random import Random
from typing import Callable, Sequence

from baxter_poker.holdem.cards import DECK, Card, Cards, parse_cards

Deck = Callable[[int, int], Sequence[Card]]
"""Given a hand's number and how often it has been void, its cards: Baxter's two, the board's
five, then two for each person. It keeps no state, since a resumed game asks for no earlier hand."""


def shuffled(seed: int) -> Deck:
    def deck(hand: int, voids: int) -> Cards:
        return tuple(Random(f"{seed}:deck:{hand}:{voids}").sample(DECK, len(DECK)))

    return deck


def stacked(deals: Sequence[str], otherwise: Deck) -> Deck:
    """The first cards of the first hands are as written. A void hand has shown them, so not it."""

    def deck(hand: int, voids: int) -> Cards:
        top = parse_cards(deals[hand - 1]) if hand <= len(deals) and not voids else ()
        return (*top, *(card for card in otherwise(hand, voids) if card not in top))

    return deck
