from random import Random

import pytest

from baxter_poker.holdem.cards import DECK, format_cards, parse_cards
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.showdown import best_five, describe


@pytest.mark.parametrize(
    ("cards", "five", "name"),
    [
        ("2c 4d 7h 9s Jc Qd As", "As Qd Jc 9s 7h", "ace high"),
        ("6c 6d 2h 9s Jc Qd As", "6c 6d As Qd Jc", "a pair of sixes"),
        ("3c 3d 5h 5s 9c 9d 4s", "9c 9d 5h 5s 4s", "two pair, nines and fives"),
        ("Ac 5d 5h 5s 2c 9d Js", "5d 5h 5s Ac Js", "three fives"),
        ("Ac 2d 3h 4s 5c Kd Ks", "5c 4s 3h 2d Ac", "a straight to the five"),
        ("2h 4h 7h 9h Jh Qh Qs", "Qh Jh 9h 7h 4h", "a flush, queen high"),
        ("Ac Ad 5h 5s 5c 2d 3s", "5h 5s 5c Ac Ad", "a full house, fives full of aces"),
        ("Tc Td Th Ts 2c 2d 3s", "Tc Td Th Ts 3s", "four tens"),
        ("5s 6s 7s 8s 9s Td As", "9s 8s 7s 6s 5s", "a straight flush to the nine"),
        ("Ts Js Qs Ks As 9s Ad", "As Ks Qs Js Ts", "a royal flush"),
    ],
)
def test_a_hand_is_named_as_players_name_it(cards, five, name):
    cards = parse_cards(cards)
    assert (format_cards(best_five(cards)), describe(cards)) == (five, name)


def test_between_hands_of_one_name_the_first_card_that_differs_decides():
    rng, compared = Random(0), 0
    for _ in range(500):
        cards = rng.sample(DECK, 9)
        one, other = best_five(cards[:7]), best_five(cards[2:])
        assert strength(one) == strength(cards[:7])
        if describe(one) == describe(other):
            compared += 1
            ranks = [[card.rank for card in five] for five in (one, other)]
            assert (ranks[0] > ranks[1]) == (strength(one) > strength(other))
    assert compared > 50
