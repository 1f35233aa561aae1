"""One participant's blocks, in their order, with the cards of each hand."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from baxter_poker.holdem.cards import DECK, Card, Cards, format_cards, parse_cards
from baxter_poker.study.design import PRACTICE, Block, Dealing, Study
from baxter_poker.study.roster import Enrolment
from baxter_poker.virtual.decks import Deck, shuffled, stacked

_CARDS_IN_A_DEAL = 9


class Deal(NamedTuple):
    number: int | None
    """The same wherever the deal comes again; None for one that does not."""
    cards: Cards
    """In the order of a `Deck`."""


class Round(NamedTuple):
    number: int
    """From 1; the practice is 0."""
    block: Block
    deals: list[Deal]
    """For where the cards are virtual."""


def programme(enrolment: Enrolment) -> list[Round]:
    study = enrolment.protocol.study
    named = {block.name: block for block in study.blocks}
    blocks = enumerate([study.practice, *(named[name] for name in enrolment.order)])
    return [Round(n, one, _deals(study, one, enrolment.participant)) for n, one in blocks if one]


def deck_for(enrolment: Enrolment) -> Deck:
    deals = [format_cards(deal.cards) for one in programme(enrolment) for deal in one.deals]
    return stacked(deals, shuffled(enrolment.rng("void hands").getrandbits(64)))


def _deals(study: Study, block: Block, participant: str) -> list[Deal]:
    if block.deals:
        written = (f"{deal.baxter} {deal.board} {deal.person}" for deal in block.deals)
        return [Deal(number, parse_cards(text)) for number, text in enumerate(written, 1)]
    rng = Random(f"{study.seed}:{participant}:deals:{block.name}")
    if study.deals is Dealing.FRESH or block.name == PRACTICE:
        return [Deal(None, _draw(rng)) for _ in range(block.hands)]
    source = Random(f"{study.seed}:{participant if study.deals is Dealing.MATCHED else ''}:set")
    deals = [Deal(n, _in_other_suits(_draw(source), rng)) for n in range(1, block.hands + 1)]
    for seat in (0, 1):  # the button alternates, and each deal keeps the seat that has it
        deals[seat::2] = rng.sample(deals[seat::2], block.hands // 2)
    return deals


def _draw(rng: Random) -> Cards:
    return tuple(rng.sample(DECK, _CARDS_IN_A_DEAL))


def _in_other_suits(cards: Cards, rng: Random) -> Cards:
    """Worth exactly the same, and harder to recognise."""
    suits = rng.sample(range(4), 4)
    return tuple(Card(4 * card.rank + suits[card.suit]) for card in cards)
