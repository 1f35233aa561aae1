"""Ranges of hands, in the usual notation: `QQ+, AKs, A5s-A2s, KQ, AhJh` or `random`."""

from __future__ import annotations

import re
from itertools import combinations
from typing import FrozenSet, Iterator, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, RANKS, Cards, parse_cards

Range = FrozenSet[Cards]
"""Pairs of cards, the lower first."""

RANDOM: Range = frozenset(combinations(DECK, 2))

_CLASS = re.compile(rf"([{RANKS}])([{RANKS}])([SO]?)")


class _Class(NamedTuple):
    high: int
    low: int
    suits: str
    """S for suited, O for offsuit, or empty for both."""


def parse_range(text: str) -> Range:
    parts = filter(None, map(str.strip, text.split(",")))
    hands = frozenset(hand for part in parts for hand in _hands(part))
    if not hands:
        raise _not_a_range(text)
    return hands


def _hands(part: str) -> Range:
    word = part.upper().replace("10", "T").replace("\N{EN DASH}", "-")
    if word in ("RANDOM", "ANY"):
        return RANDOM
    if not _CLASS.match(word):
        cards = parse_cards(part)
        if len(cards) != 2:
            raise _not_a_range(part)
        return frozenset([tuple(sorted(cards))])
    classes = set(_classes(word, part))
    return frozenset(
        (low, high)
        for low, high in RANDOM
        for suits in ("", "S" if low.suit == high.suit else "O")
        if (high.rank, low.rank, suits) in classes
    )


def _classes(word: str, part: str) -> Iterator[_Class]:
    """A run keeps its high card, or else its gap: `A5s-A2s`, `T9s-65s`, `99-66`."""
    if word.endswith("+"):
        first = _class(word[:-1], part)
        ace = len(RANKS) - 1
        is_pair = first.high == first.low
        last = _Class(ace, ace, "") if is_pair else first._replace(low=first.high - 1)
    else:
        start, dash, end = word.partition("-")
        first, last = sorted([_class(start, part), _class(end if dash else start, part)])
    climbs = last.high > first.high
    gaps = first.high - first.low, last.high - last.low
    if first.suits != last.suits or ((climbs or 0 in gaps) and gaps[0] != gaps[1]):
        raise _not_a_range(part)
    for step in range(last.low - first.low + 1):
        yield _Class(first.high + step * climbs, first.low + step, first.suits)


def _class(word: str, part: str) -> _Class:
    found = _CLASS.fullmatch(word)
    if not found or (found[1] == found[2] and found[3]):
        raise _not_a_range(part)
    low, high = sorted(map(RANKS.index, found.groups()[:2]))
    return _Class(high, low, found[3])


def _not_a_range(text: str) -> InputError:
    return InputError(f"{text!r} is no hand or range; write like AsKs, QQ+, AKs, A5s-A2s or random")
