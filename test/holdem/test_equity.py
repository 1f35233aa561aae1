from random import Random

import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.equity import monte_carlo_equity, quick_equity

ACES = parse_cards("AsAh")


@pytest.mark.parametrize(
    ("hole", "opponents", "known"),
    [("AsAh", 1, 0.8520), ("AsKs", 1, 0.6704), ("3c2d", 1, 0.3230), ("AsAh", 8, 0.346)],
)
def test_preflop_equities_are_the_known_ones(hole, opponents, known):
    cards = parse_cards(hole)
    estimate = monte_carlo_equity(cards, (), opponents, 400_000, Random(0))
    assert estimate == pytest.approx(known, abs=0.003)
    assert quick_equity(cards, (), opponents) == pytest.approx(known, abs=0.012)


@pytest.mark.parametrize("opponents", range(1, 9))
def test_a_board_that_plays_is_split_evenly(opponents):
    equity = quick_equity(parse_cards("2c3d"), parse_cards("AsKsQsJsTs"), opponents)
    assert equity == pytest.approx(1 / (opponents + 1))


def test_the_seed_decides_the_estimate():
    first, again, other = (monte_carlo_equity(ACES, (), 2, 999, Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("board", "opponents", "rollouts"), [("As2c3c", 1, 9), ("2c", 1, 9), ("", 9, 9), ("", 1, 0)]
)
def test_nothing_impossible_reaches_the_compiled_loop(board, opponents, rollouts):
    with pytest.raises(InputError):
        monte_carlo_equity(ACES, parse_cards(board), opponents, rollouts, Random(0))
