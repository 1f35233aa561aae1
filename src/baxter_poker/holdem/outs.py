"""The cards to come that would improve a hand."""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from typing import Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, Card, Cards, verify_holding
from baxter_poker.holdem.evaluator import HAND_CLASSES, hand_class, strength

_SHORT_BOARD_CLASSES = {
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (4,): "four of a kind",
}
_DRAWN_TO = {HAND_CLASSES.index(name) for name in ("straight", "flush", "straight flush")}


def outs(hole: Sequence[Card], board: Sequence[Card]) -> Cards:
    """Next cards that lift the hand's class by more than they lift the board's, which all share."""
    unseen = _unseen(hole, board)
    return tuple(card for card in unseen if len(board) < 5 and _improves(hole, board, [card]))


def draws(hole: Sequence[Card], board: Sequence[Card]) -> Cards:
    """The `outs` that make a straight or a flush. There are none before the flop."""
    if not 0 < len(board) < 5:
        return ()
    made = (card for card in _unseen(hole, board) if class_of([*hole, *board, card]) in _DRAWN_TO)
    return tuple(card for card in made if _improves(hole, board, [card]))


def chance_to_improve(hole: Sequence[Card], board: Sequence[Card]) -> float:
    """By the river, counted exactly, and in the sense of `outs`."""
    endings = list(combinations(_unseen(hole, board), 5 - len(board)))
    return sum(_improves(hole, board, ending) for ending in endings) / len(endings)


def _unseen(hole: Sequence[Card], board: Sequence[Card]) -> list[Card]:
    verify_holding(hole, board)
    if not board:
        raise InputError("outs are counted from the flop on; give a board")
    return [card for card in DECK if card not in hole and card not in board]


def _improves(hole: Sequence[Card], board: Sequence[Card], cards: Sequence[Card]) -> bool:
    gain = class_of([*hole, *board, *cards]) - class_of([*hole, *board])
    return gain > class_of([*board, *cards]) - class_of(board)


def class_of(cards: Sequence[Card]) -> int:
    """Where two to seven cards fall in `HAND_CLASSES`."""
    if len(cards) >= 5:
        return hand_class(strength(cards))
    repeats = tuple(count for count in Counter(card.rank for card in cards).values() if count > 1)
    return HAND_CLASSES.index(_SHORT_BOARD_CLASSES[repeats])
