from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.equity import exact_equity
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.outs import outs
from baxter_poker.policies.cases.prospects import prospects


@settings(max_examples=25)
@given(st.lists(st.sampled_from(DECK), min_size=5, max_size=7, unique=True))
def test_it_agrees_with_the_exact_figures(cards):
    hole, board = tuple(cards[:2]), tuple(cards[2:])
    found = prospects(hole, board)
    ours = strength(cards)
    theirs = [strength(other + board) for other in combinations(set(DECK) - set(cards), 2)]
    ahead = sum((ours > value) + (ours == value) / 2 for value in theirs) / len(theirs)
    assert found.ahead == pytest.approx(ahead)
    assert found.equity() == pytest.approx(exact_equity(hole, board), abs=0.03)
    assert found.equity() == pytest.approx(found.ahead + found.improvement - found.danger)
    assert found.outs == len(outs(hole, board))


@pytest.mark.parametrize("board", ["", "Kd 8c 2s", "Kd 8c 2s 4h Js"])
def test_a_middling_hand_does_worse_against_stronger_holdings(board):
    equity = prospects(parse_cards("9h 8h"), parse_cards(board)).equity
    assert equity(0.05) < equity(0.6) < equity(1.0)
