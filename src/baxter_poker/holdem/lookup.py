"""Tables that give the strength of any five to seven cards in three reads.

A hand is two sums over its cards. The *mask* has a bit for each card, 16 bits to a suit. The
*key* counts each rank as a digit in base 5, the low ranks and the high ranks apart, and each suit
in four bits. Without a flush the ranks are all that matters, and `ROWS[low] + COLUMNS[high]`
numbers every way to hold up to seven of them. The five-card values are treys'.
"""

from __future__ import annotations

import numpy as np
import treys
from numpy.typing import NDArray
from treys.lookup import LookupTable

Table = NDArray[np.int64]

DISTINCT_HANDS = 7462

_LOW_RANKS, _HIGH_RANKS = 7, 6
_HIGH_SHIFT, _SUIT_SHIFT = 17, 32
_LOW_BITS, _HIGH_BITS = (1 << _HIGH_SHIFT) - 1, (1 << _SUIT_SHIFT - _HIGH_SHIFT) - 1
_RANK_KEYS = np.concatenate(
    [5 ** np.arange(_LOW_RANKS), 5 ** np.arange(_HIGH_RANKS) << _HIGH_SHIFT]
)
_PRIMES = np.array(treys.Card.PRIMES)

KEYS = np.array([_RANK_KEYS[card >> 2] + (1 << _SUIT_SHIFT + 4 * (card & 3)) for card in range(52)])
MASKS = np.array([1 << 16 * (card & 3) + (card >> 2) for card in range(52)])


def look_up(key: int, mask: int) -> int:
    """The strength of the cards with these sums. Plain enough for numba to compile as it is."""
    flush = ((key >> _SUIT_SHIFT) + 0x3333) & 0x8888  # five or more carries into the top bit
    if flush:
        suit = (flush > 0x8) + (flush > 0x80) + (flush > 0x800)
        return int(_FLUSHES[mask >> 16 * suit & 0x1FFF])
    return int(_UNSUITED[_ROWS[key & _LOW_BITS] + _COLUMNS[key >> _HIGH_SHIFT & _HIGH_BITS]])


def _digit_sums(digits: int) -> Table:
    """How many cards each base-5 number of so many digits stands for."""
    sums = np.zeros(1, np.int64)
    for _ in range(digits):
        sums = np.add.outer(np.arange(5), sums).ravel()
    return sums


def _numbering() -> tuple[Table, Table]:
    """Columns go by their count of cards, so a row need hold only those that fit beside it."""
    low_cards, high_cards = _digit_sums(_LOW_RANKS), _digit_sums(_HIGH_RANKS)
    columns = np.argsort(np.argsort(high_cards, kind="stable"))
    widths = np.searchsorted(np.sort(high_cards), 7 - low_cards, side="right")
    return np.cumsum(widths) - widths, columns


def _rank_counts(five_card_hands: dict[int, int]) -> tuple[Table, Table]:
    """Turns treys' products of primes into counts of each rank, and its ranks into strengths."""
    products, ranks = np.array(list(five_card_hands.items())).T
    counts = np.sum([products[:, None] % _PRIMES**power == 0 for power in range(1, 5)], axis=0)
    return counts, DISTINCT_HANDS + 1 - ranks


def _flush_table(five_card_hands: dict[int, int]) -> Table:
    counts, strengths = _rank_counts(five_card_hands)
    table = np.zeros(1 << 13, np.int64)
    table[counts @ (1 << np.arange(13))] = strengths
    for rank in range(13):
        table = np.maximum(table, table[np.arange(1 << 13) & ~(1 << rank)])
    return table


def _unsuited_table(five_card_hands: dict[int, int]) -> Table:
    """A hand is as strong as the best hand that it holds with one card fewer."""

    def places(counts: Table) -> Table:
        keys = counts @ _RANK_KEYS
        return np.asarray(_ROWS[keys & _LOW_BITS] + _COLUMNS[keys >> _HIGH_SHIFT], np.int64)

    counts, strengths = _rank_counts(five_card_hands)
    table = np.zeros(_ROWS[-1], np.int64)
    table[places(counts)] = strengths
    for _ in ("sixth card", "seventh card"):
        grown = []
        for rank, card in enumerate(np.eye(13, dtype=np.int64)):
            smaller = counts[counts[:, rank] < 4]
            larger = places(smaller + card)
            table[larger] = np.maximum(table[larger], table[places(smaller)])
            # Adding only to a hand's top end makes each larger hand once.
            grown.append(smaller[~smaller[:, rank + 1 :].any(axis=1)] + card)
        counts = np.concatenate(grown)
    return table


# Narrow types keep the tables in the processor's cache, and under the 1 MB that numba will cache.
_ROWS, _COLUMNS = (table.astype(np.uint32) for table in _numbering())
_FIVE_CARDS = LookupTable()
_FLUSHES = _flush_table(_FIVE_CARDS.flush_lookup).astype(np.uint16)
_UNSUITED = _unsuited_table(_FIVE_CARDS.unsuited_lookup).astype(np.uint16)
