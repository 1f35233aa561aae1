from random import Random

import numpy as np
import pytest
import treys

from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.compiled import strength_of
from baxter_poker.holdem.evaluator import hand_name, strength

TREYS = treys.Evaluator()
HEARTS_AND_SPADES = [card for card in DECK if card.suit >= 2]


@pytest.mark.parametrize("deck", [DECK, HEARTS_AND_SPADES, DECK[32:]])
@pytest.mark.parametrize("size", [5, 6, 7])
def test_values_and_names_agree_with_treys(deck, size):
    rng = Random(size)
    for _ in range(1500):
        cards = rng.sample(deck, size)
        rank = TREYS.evaluate([treys.Card.new(repr(card)) for card in cards], [])
        assert strength(cards) == strength_of(np.array(cards)) == 7463 - rank
        assert hand_name(cards) == TREYS.class_to_string(TREYS.get_rank_class(rank)).lower()


def test_the_scale_runs_from_seven_high_to_a_royal_flush():
    assert strength(parse_cards("7c5d4h3s2c")) == 1
    assert strength(parse_cards("AsKsQsJsTs")) == 7462


def test_four_cards_are_not_a_hand():
    with pytest.raises(ValueError, match="five to seven"):
        strength(DECK[:4])
