"""Playing cards, written `As Td 2c`."""

from __future__ import annotations

import re
from typing import Iterable, Sequence, Tuple

from baxter_poker.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "cdhs"

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;\[\]]+")


class Card(int):
    """A card as the number `4 * rank + suit`, so that compiled code can index with it."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """An index into `SUITS`."""
        return self & 3

    def __bool__(self) -> bool:
        return True  # or the two of clubs, being 0, would pass for no card

    def __repr__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)


Cards = Tuple[Card, ...]

DECK: Cards = tuple(Card(number) for number in range(52))
_BY_NAME = {repr(card).lower(): card for card in DECK}


def parse_cards(text: str) -> Cards:
    """Read distinct cards as people type them: `AsKs`, `as 10h`, `A♠, K♠`."""
    letters = _SEPARATORS.sub("", text).translate(_SUIT_LETTERS).lower().replace("10", "t")
    cards: list[Card] = []
    for start in range(0, len(letters), 2):
        name = letters[start : start + 2]
        if name not in _BY_NAME:
            raise InputError(f"{name!r} in {text!r} is not a card; write cards like As Td 2c")
        if _BY_NAME[name] in cards:
            raise InputError(f"{_BY_NAME[name]} is in {text!r} twice; a deck has one of each card")
        cards.append(_BY_NAME[name])
    return tuple(cards)


def parse_card(text: str) -> Card:
    """Read exactly one card."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(f"{text!r} is not one card; write a card like As")
    return cards[0]


def format_cards(cards: Iterable[Card], separator: str = " ") -> str:
    return separator.join(map(repr, cards))


def verify_holding(hole: Sequence[Card], board: Sequence[Card]) -> None:
    """Refuse hole cards and a board that no deal could give."""
    if len(hole) != 2:
        raise InputError(f"a player holds two cards, not {len(hole)}; write them like AsKs")
    verify_board(board, hole)


def verify_board(board: Sequence[Card], dealt: Sequence[Card] = ()) -> None:
    """Refuse a board that could not come after the cards already `dealt`."""
    if len(board) not in (0, 3, 4, 5):
        raise InputError(f"a board has 3, 4 or 5 cards, not {len(board)}; write it like 2c7d9h")
    if len({*dealt, *board}) < len(dealt) + len(board):
        cards = [*dealt, *board]
        raise InputError(
            f"{max(cards, key=cards.count)} is dealt twice; a deck has one of each card"
        )
