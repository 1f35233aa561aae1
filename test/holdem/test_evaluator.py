from collections import Counter
from random import Random

import numba
import numpy as np
import pytest
import treys

from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.compiled import evaluate
from baxter_poker.holdem.evaluator import HAND_CLASSES, hand_class, hand_name, strength
from baxter_poker.holdem.lookup import KEYS, MASKS

TREYS = treys.Evaluator()
HEARTS_AND_SPADES = [card for card in DECK if card.suit >= 2]


@pytest.mark.parametrize("deck", [DECK, HEARTS_AND_SPADES, DECK[32:]])
@pytest.mark.parametrize("size", [5, 6, 7])
def test_values_and_names_agree_with_treys(deck, size):
    rng = Random(size)
    for _ in range(1500):
        cards = rng.sample(deck, size)
        rank = TREYS.evaluate([treys.Card.new(repr(card)) for card in cards], [])
        assert strength(cards) == evaluate(KEYS[cards].sum(), MASKS[cards].sum()) == 7463 - rank
        assert hand_name(cards) == TREYS.class_to_string(TREYS.get_rank_class(rank)).lower()


def test_the_scale_runs_from_seven_high_to_a_royal_flush():
    assert strength(parse_cards("7c5d4h3s2c")) == 1
    assert strength(parse_cards("AsKsQsJsTs")) == 7462


def test_four_cards_are_not_a_hand():
    with pytest.raises(ValueError, match="five to seven"):
        strength(DECK[:4])


@numba.njit
def count_every_seven_card_hand():
    counts = np.zeros(7463, np.int64)
    for a in range(52):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    for e in range(d):
                        key = KEYS[a] + KEYS[b] + KEYS[c] + KEYS[d] + KEYS[e]
                        mask = MASKS[a] + MASKS[b] + MASKS[c] + MASKS[d] + MASKS[e]
                        for f in range(e):
                            for g in range(f):
                                value = evaluate(
                                    key + KEYS[f] + KEYS[g], mask + MASKS[f] + MASKS[g]
                                )
                                counts[value] += 1
    return counts


@pytest.mark.slow
def test_all_133_784_560_hands_fall_into_the_known_classes():
    counts = count_every_seven_card_hand()
    by_class = Counter()
    for value, count in enumerate(counts):
        by_class[HAND_CLASSES[hand_class(value)]] += count
    assert by_class == {
        "straight flush": 41_584,
        "four of a kind": 224_848,
        "full house": 3_473_184,
        "flush": 4_047_644,
        "straight": 6_180_020,
        "three of a kind": 6_461_620,
        "two pair": 31_433_400,
        "pair": 58_627_800,
        "high card": 23_294_460,
    }
    assert (counts.sum(), counts[0], np.count_nonzero(counts)) == (133_784_560, 0, 4_824)
