from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.equity import exact_equity, range_chances
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.ranges import RANDOM, parse_range


@pytest.mark.parametrize(
    ("short", "spelt_out", "hands"),
    [
        ("QQ+", "QQ, KK, AA", 18),
        ("aks", "AcKc, AdKd, AhKh, AsKs", 4),
        ("AK", "AKs, KAo", 16),
        ("A5s-A2s", "A2s, A3s, A4s, A5s", 16),
        ("KTo+", "K10o, KJo, KQo", 36),
        ("66-88", "66, 77, 88", 18),
        ("T9s-87s", "T9s, 98s, 87s", 12),
        ("random", "any, AA", 1326),
    ],
)
def test_the_usual_notation(short, spelt_out, hands):
    assert parse_range(short) == parse_range(spelt_out)
    assert len(parse_range(short)) == hands


@pytest.mark.parametrize("text", ["", "AAs", "A5s-K2s", "A5s-A2o", "AA-A2", "QQ++", "AK-", "As"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(InputError, match="no hand or range"):
        parse_range(text)


@given(st.text("AKT2so+-,h ", max_size=9))
def test_any_text_gives_real_hands_or_is_refused(text):
    with suppress(InputError):
        assert frozenset() < parse_range(text) <= RANDOM


def test_equity_counts_each_possible_deal_once():
    board, ranges = (
        parse_cards("Ah 7d 5c 2s"),
        [parse_range("AK, 77"), parse_range("KK+, AQs, 86s")],
    )
    shares = []
    for mine, theirs, river in product(*ranges, DECK):
        if len({*mine, *theirs, *board, river}) == 9:
            ours, others = (strength((*hole, *board, river)) for hole in (mine, theirs))
            shares.append((ours > others) + (ours == others) / 2)
    sampled = range_chances(ranges, board, 200_000, Random(1))
    assert sampled.equity == pytest.approx(sum(shares) / len(shares), abs=0.004)


def test_a_random_range_is_any_two_cards():
    board = parse_cards("Ah 7d 5c")
    sampled = range_chances([parse_range("Ks Kd"), RANDOM], board, 200_000, Random(1))
    assert sampled.equity == pytest.approx(exact_equity(parse_cards("Ks Kd"), board), abs=0.004)


@pytest.mark.parametrize(
    ("ranges", "board", "cause"),
    [("AA AA AA", "", "cannot be dealt together"), ("KK AA", "AsAdAh", "player 2 has a card")],
)
def test_hands_that_cannot_be_dealt_are_refused(ranges, board, cause):
    with pytest.raises(InputError, match=cause):
        range_chances([*map(parse_range, ranges.split())], parse_cards(board), 9, Random(1))


def test_the_command_takes_ranges_for_any_player(cli):
    report = cli("equity", "As", "Ks", "vs", "QQ+,", "AKs", "--opponents", 2, "--json").json
    assert report["ranges"] == ["As Ks", "QQ+,AKs", "random"]
    assert cli("equity", "AA", "KK", "--json").json["equity"] == pytest.approx(0.8195, abs=0.002)
