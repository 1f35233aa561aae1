from random import Random

import pytest

from baxter_poker.histories.reader import read_hands
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.hand import Hand, Phase


def _random_hand(seed):
    """A hand played at random, with uneven stacks, antes and all-ins."""
    rng = Random(seed)
    stakes = Stakes(rng.choice(list(Game)), 1, 2, ante=rng.choice([0, 0, 1]))
    seats = rng.choice([2, 2, 3, 6, 9])
    hand = Hand(stakes, [rng.choice([rng.randint(1, 12), 100]) for _ in range(seats)])
    deck = rng.sample(DECK, 23)
    while hand.phase in (Phase.BETTING, Phase.DEALING):
        if hand.phase is Phase.DEALING:
            hand.deal_board([deck.pop() for _ in range(hand.cards_due)])
            continue
        options = hand.options()
        choices = [options.check_or_fold(), options.raise_to(rng.randint(0, 30))]
        hand.act(rng.choice(choices + [options.check_or_call()] * 2))
    for seat in range(seats):
        if (hand.phase is Phase.SHOWDOWN and seat in hand.contenders) or rng.random() < 0.5:
            hand.deal_hole(seat, [deck.pop(), deck.pop()])
    return hand


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes, and gives the hands in it and the reports on the others."""

    def save_and_read(content):
        path, problems = tmp_path / "history", []
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_hands([path], problems.append)), problems

    return save_and_read


@pytest.fixture(scope="session")
def random_hands():
    return [_random_hand(seed) for seed in range(200)]
