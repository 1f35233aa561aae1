from itertools import combinations
from random import Random

import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.equity import (
    exact_chances,
    heads_up_deals,
    monte_carlo_equity,
    preflop_rank,
    quick_equity,
    sampled_chances,
)
from baxter_poker.holdem.evaluator import strength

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


def by_brute_force(hole, board):
    unseen = [card for card in DECK if card not in hole + board]
    results = []
    for ending in combinations(unseen, 5 - len(board)):
        mine = strength(hole + board + ending)
        for rival in combinations([card for card in unseen if card not in ending], 2):
            results.append(mine - strength(rival + board + ending))
    win, tie = sum(result > 0 for result in results), results.count(0)
    assert len(results) == heads_up_deals(len(board))
    return [(win + tie / 2) / len(results), win / len(results), tie / len(results)]


@pytest.mark.parametrize("board", ["2s7s9hKd", "2s7s9hKdKh"])
def test_exact_chances_count_every_deal(board):
    spot = parse_cards("As5s"), parse_cards(board)
    assert exact_chances(*spot) == pytest.approx(by_brute_force(*spot))


@pytest.mark.parametrize("seed", range(12))
def test_rollouts_agree_with_the_exact_count(seed):
    rng = Random(seed)
    cards = rng.sample(DECK, 5 + seed % 3)
    sampled = sampled_chances(cards[:2], cards[2:], 1, 1_000_000, rng)
    assert sampled == pytest.approx(exact_chances(cards[:2], cards[2:]), abs=0.002)


def test_exact_equity_is_refused_before_the_flop():
    with pytest.raises(InputError, match="needs a flop"):
        exact_chances(ACES, ())


def test_starting_hands_are_ranked_from_aces_to_three_two():
    ranks = [preflop_rank(parse_cards(hole)) for hole in ("AdAc", "KhKs", "3h2s")]
    assert ranks == pytest.approx([0, 6 / 1326, 1314 / 1326])
