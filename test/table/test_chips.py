from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from baxter_poker.table.chips import describe, fewest, stock, worth
from baxter_poker.table.layout import ChipStack


def test_stock_is_worth_its_amount_and_fits_the_stacks(table):
    for amount in range(2 * table.stakes.buy_in + 1):
        counts = stock(table.chips, amount)
        assert worth(table.chips, counts) == amount
        assert 0 <= min(counts) <= max(counts) <= table.chips.tallest_stack


def test_fewest_agrees_with_trying_every_handful(table):
    for available, amount in product(product((0, 1, 3), (0, 2, 6), (0, 2)), range(25)):
        handfuls = product(*(range(count + 1) for count in available))
        exact = [counts for counts in handfuls if worth(table.chips, counts) == amount]
        assert fewest(table.chips, amount, available) == min(exact, key=sum, default=None)


@given(st.sets(st.integers(2, 30), max_size=3), st.lists(st.integers(0, 4), min_size=4), st.data())
def test_any_handful_of_any_chips_can_be_paid(table, larger, held, data):
    stacks = tuple(ChipStack(f"c{value}", value, (0, 0)) for value in sorted({1, *larger}))
    chips, held = replace(table.chips, stacks=stacks), held[: len(stacks)]
    amount = worth(chips, [data.draw(st.integers(0, count)) for count in held])
    paid = fewest(chips, amount, held)
    assert worth(chips, paid) == worth(chips, stock(chips, amount)) == amount
    assert all(0 <= count <= most for count, most in zip(paid, held))


def test_a_limit_bet_is_one_or_two_chips(table):
    bets = (table.stakes.big_blind, 2 * table.stakes.big_blind)
    assert [sum(fewest(table.chips, bet)) for bet in bets] == [1, 2]


def test_counts_in_words(table):
    assert describe(table.chips, (1, 2, 3)) == "1 white, 2 red and 3 blue"
    assert describe(table.chips, (0, 2, -1)) == "2 red"
