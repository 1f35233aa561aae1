from itertools import product

from baxter_poker.table.chips import describe, fewest, stock, worth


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


def test_a_limit_bet_is_one_or_two_chips(table):
    bets = (table.stakes.big_blind, 2 * table.stakes.big_blind)
    assert [sum(fewest(table.chips, bet)) for bet in bets] == [1, 2]


def test_counts_in_words(table):
    assert describe(table.chips, (1, 2, 3)) == "1 white, 2 red and 3 blue"
    assert describe(table.chips, (0, 2, -1)) == "2 red"
