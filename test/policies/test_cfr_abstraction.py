import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.equity import exact_equity
from baxter_poker.policies.cfr.abstraction import texture
from baxter_poker.policies.cfr.features import nearest
from baxter_poker.policies.cfr.strategy import load_strategy
from baxter_poker.solver.holes import HOLE_NUMBER, as_array, leads, runouts, unseen
from baxter_poker.training.cfr.clustering import features_on

decks = st.permutations(DECK)


def centre(hole, board):
    """Of the hand's cluster: its equity first, then three powers of that."""
    strategy, board = load_strategy(), parse_cards(board)
    cluster = strategy.abstraction.clusters(board)[HOLE_NUMBER[parse_cards(hole)]]
    return strategy.abstraction.centres[len(board) - 2][:, cluster]


@pytest.mark.parametrize(
    ("board", "draw", "made"), [("Kh9h2c", "5h4h", "3c3d"), ("Kh9h2c7s", "Th8h", "3c3d")]
)
def test_a_draw_is_told_from_a_made_hand_of_like_equity(board, draw, made):
    draw, made = centre(draw, board), centre(made, board)
    assert abs(draw[0] - made[0]) < 0.12
    assert draw[3] > 2 * made[3]


@settings(max_examples=10)
@given(decks, st.sampled_from([3, 4, 5]))
def test_the_shipped_table_holds_each_hands_nearest_cluster(deck, size):
    abstraction, board = load_strategy().abstraction, as_array(deck[:size])
    expected = nearest(features_on(board), abstraction.centres[size - 2])
    agreeing = (abstraction.clusters(board) == expected)[unseen(board) > 0]
    assert agreeing.mean() > 0.98  # rounding can tip a hand that is between two centres


@given(decks, st.sampled_from([0, 3, 4, 5]), st.permutations(range(4)))
def test_the_names_of_the_suits_do_not_matter(deck, size, suits):
    strategy = load_strategy()
    renamed = [card & ~3 | suits[card & 3] for card in deck]
    one, other = ((tuple(cards[-2:]), tuple(cards[:size])) for cards in (deck, renamed))
    assert strategy.cluster(*one) == strategy.cluster(*other)
    assert texture(as_array(one[1])) == texture(as_array(other[1]))


def test_flops_of_different_textures_are_told_apart():
    flops = ("Kh9s2c", "Kh9h2c", "Kh9s2h", "Kh9h2h", "Ah9s2c", "Jh9s2c", "9h2c9s", "9h2s9s")
    assert [texture(as_array(parse_cards(flop))) for flop in flops] == [2, 6, 6, 10, 1, 3, 0, 4]


@settings(max_examples=10)
@given(decks, st.sampled_from([4, 5]))
def test_leads_give_the_exact_equity_from_the_turn(deck, size):
    hole, board = tuple(deck[-2:]), tuple(deck[:size])
    lead = leads(HOLE_NUMBER[hole], runouts(hole, board, shuffles=1, seed=0))
    equity = (1 + np.average(lead, weights=unseen(as_array(hole + board)))) / 2
    assert equity == pytest.approx(exact_equity(hole, board), abs=1e-5)
