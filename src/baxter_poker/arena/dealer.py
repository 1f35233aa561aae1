"""Shuffling, and playing one hand between policies."""

from __future__ import annotations

from itertools import count
from typing import Iterator, Sequence, cast

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import DECK, Card
from baxter_poker.holdem.hand import MAX_SEATS, Hand, Phase, deal_due_cards
from baxter_poker.policies.base import Learner, Policy
from baxter_poker.policies.faults import ask, tell

CARDS_PER_DEAL = 5 + 2 * MAX_SEATS
MOST_ACTIONS = 25_000
"""In one hand. Each view lists all that came before, so a longer one would take minutes."""

_BETTING, _DEALING = Phase.BETTING, Phase.DEALING
_PAGE = 250
_CARDS = np.array(DECK, dtype=object)


def deals(seed: int, first: int = 0, stream: int = 0) -> Iterator[list[Card]]:
    """Shuffled cards without end, from deal `first` on. Any process can make any part of them."""
    first_page, skipped = divmod(first, _PAGE)
    for page in count(first_page):
        keys = np.random.default_rng([stream, page, seed]).random((_PAGE, len(DECK)))
        yield from _CARDS[keys.argsort()[skipped:, :CARDS_PER_DEAL]].tolist()
        skipped = 0


def play_hand(
    stakes: Stakes,
    stacks: Sequence[int],
    policies: Sequence[Policy],
    cards: Sequence[Card],
    names: Sequence[str] | None = None,
) -> Hand:
    """Play a hand to its end, and show it to the policies that learn.

    Seats are in `Hand`'s order. `cards` are the board's five, then two for each seat.
    """
    names = names or [type(policy).__name__ for policy in policies]
    hand = start_hand(stakes, stacks, cards)
    while hand.phase is _BETTING:
        seat = hand.to_act
        ask(policies[seat], names[seat], hand.view(), hand.act)
        if len(hand.moves) > MOST_ACTIONS:
            raise InputError(
                f"a hand has passed {MOST_ACTIONS:,} actions, since the raises are tiny beside "
                "the stacks; use a smaller --stack"
            )
        if hand.phase is _DEALING:
            deal_due_cards(hand, cards)
    _show_to_learners(hand, policies, names)
    return hand


def start_hand(stakes: Stakes, stacks: Sequence[int], cards: Sequence[Card]) -> Hand:
    hand = Hand(stakes, stacks)
    for seat in range(len(stacks)):
        hand.deal_hole(seat, cards[5 + 2 * seat : 7 + 2 * seat])
    deal_due_cards(hand, cards)  # the blinds may have put everyone all in
    return hand


def _show_to_learners(hand: Hand, policies: Sequence[Policy], names: Sequence[str]) -> None:
    for seat, policy in enumerate(policies):
        if hasattr(policy, "observe"):  # isinstance(policy, Learner) would take longer than a hand
            tell(cast(Learner, policy), names[seat], hand.outcome(seat))
