from random import Random

import numpy as np
import pytest

from baxter_poker.holdem.betting import BOARD_SIZES, Street
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.evaluator import strength
from baxter_poker.policies.ranges import against_band, against_best_of


@pytest.mark.parametrize("street", Street)
def test_the_estimates_agree_with_dealt_hands(street):
    rng, best_of_three, upper_half = Random(0), [], []
    for _ in range(2000):
        cards = rng.sample(DECK, 13)
        board, (ours, *rivals) = cards[:5], [cards[n : n + 2] for n in range(5, 13, 2)]
        equity, *theirs = (quick_equity(h, board[: BOARD_SIZES[street]]) for h in (ours, *rivals))
        won = [(1 + np.sign(strength(ours + board) - strength(h + board))) / 2 for h in rivals]
        best_of_three.append(won[np.argmax(theirs)] - against_best_of(3, equity, street))
        if theirs[0] >= 0.5:
            upper_half.append(won[0] - against_band(0.5, 1, equity, street))
    assert [np.mean(best_of_three), np.mean(upper_half)] == pytest.approx([0, 0], abs=0.05)


def test_the_whole_range_changes_nothing():
    assert against_best_of(1, 0.7, Street.FLOP) == pytest.approx(0.7)
    assert against_band(0, 1, 0.7, Street.TURN) == pytest.approx(0.7)
