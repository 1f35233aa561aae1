from collections import Counter
from random import Random

import pytest

from baxter_poker.truco.cards import DECK, SUITS, Card, all_hands, deal, score_hand


def envido_by_suits(cards):
    """The rule as players say it: the best suit, counting its two highest cards."""
    best = 0
    for suit in SUITS:
        pips = sorted(rank if rank < 10 else 0 for rank, its_suit in cards if its_suit == suit)
        best = max(best, 20 + sum(pips[-2:]) if len(pips) > 1 else sum(pips))
    return best


def test_envido_agrees_with_the_rule_on_all_9880_hands():
    assert len(set(DECK)) == 40
    assert len({hand.cards for hand in all_hands()}) == 9880
    assert [hand for hand in all_hands() if hand.envido != envido_by_suits(hand.cards)] == []


def test_there_are_22_scores():
    assert {hand.envido for hand in all_hands()} == {*range(8), *range(20, 34)}


def test_flor_is_the_480_hands_of_one_suit():
    flors = [hand for hand in all_hands() if hand.flor]
    assert len(flors) == 480
    assert all(len({card.suit for card in hand.cards}) == 1 for hand in flors)
    assert {hand.flor for hand in flors} == set(range(20, 39))


@pytest.mark.parametrize(
    ("cards", "envido", "flor"),
    [
        ("1 bastos, 2 bastos, 10 copas", 23, 0),
        ("7 oros, 6 oros, 7 copas", 33, 0),
        ("10 oros, 12 oros, 7 copas", 20, 0),
        ("12 oros, 5 copas, 3 espadas", 5, 0),
        ("10 oros, 11 copas, 12 espadas", 0, 0),
        ("7 oros, 6 oros, 5 oros", 33, 38),
    ],
)
def test_known_hands(cards, envido, flor):
    hand = score_hand(*(Card(int(rank), suit) for rank, suit in map(str.split, cards.split(","))))
    assert (hand.envido, hand.flor) == (envido, flor)


def test_a_deal_is_six_different_cards_and_favours_none():
    rng = Random(0)
    deals = [first.cards | second.cards for first, second in (deal(rng) for _ in range(20_000))]
    assert {len(cards) for cards in deals} == {6}
    counts = Counter(card for cards in deals for card in cards)
    assert [counts[card] for card in DECK] == pytest.approx([3000] * 40, rel=0.07)
