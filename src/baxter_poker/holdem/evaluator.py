"""The value of a poker hand."""

from __future__ import annotations

from typing import Sequence

import treys

from baxter_poker.holdem.cards import DECK, Card

_TREYS = treys.Evaluator()
_TREYS_CARDS = [treys.Card.new(repr(card)) for card in DECK]
_DISTINCT_HANDS = 7462


def strength(cards: Sequence[Card]) -> int:
    """The best five of five to seven cards, from 1 (seven high) to 7462 (a royal flush)."""
    return _DISTINCT_HANDS + 1 - int(_TREYS.evaluate([_TREYS_CARDS[card] for card in cards], []))


def hand_name(cards: Sequence[Card]) -> str:
    """The class of the best five cards, such as `two pair`."""
    rank_class = _TREYS.get_rank_class(_DISTINCT_HANDS + 1 - strength(cards))
    return str(_TREYS.class_to_string(rank_class)).lower()
