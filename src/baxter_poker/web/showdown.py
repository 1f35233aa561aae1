"""A finished hand as the page explains it: who had what, what decided it, and who gained."""

from __future__ import annotations

import msgspec

from baxter_poker.holdem.cards import Cards
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.hand import Phase
from baxter_poker.holdem.showdown import RANK_NAMES, best_five, describe
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.table_state import BAXTER, PERSON, TableState


class Holding(msgspec.Struct, frozen=True):
    seat: str
    net: int
    name: str = ""
    """Empty unless the cards were shown, as is `five`."""
    five: tuple[str, ...] = ()
    best: bool = False


class Showdown(msgspec.Struct, frozen=True):
    pot: int
    why: str
    holdings: tuple[Holding, ...]


def showdown(state: TableState) -> Showdown | None:
    """Made from the state's record, so it can tell nothing that the person may not know."""
    if not (state.result and state.record.stacks):
        return None
    hand = replay(state.record)
    seats = (BAXTER, PERSON) if state.person.has_button else (PERSON, BAXTER)
    if len(hand.stacks) != len(seats):
        return None
    if hand.phase is Phase.FOLDED:
        why = "You folded" if state.person.folded else "Baxter folded"
        return Showdown(hand.pot, why, tuple(map(Holding, seats, hand.net())))
    fives = [best_five(hand.board + hole) for hole in hand.holes]
    winning, losing = sorted(fives, key=strength, reverse=True)
    holdings = (
        Holding(seat, net, describe(five), (*map(repr, five),), strength(five) == strength(winning))
        for seat, net, five in zip(seats, hand.net(), fives)
    )
    return Showdown(hand.pot, _why(winning, losing), tuple(holdings))


def _why(winning: Cards, losing: Cards) -> str:
    name = describe(winning)
    if name != describe(losing):
        return f"{_set_off(name)} beats {describe(losing)}"
    for high, low in zip(winning, losing):
        if high.rank != low.rank:
            kicker = f"{RANK_NAMES[high.rank]} beats {RANK_NAMES[low.rank]}"
            return f"Both have {name}, so the next card decides: {kicker}"
    return f"Both have {name}, and no card breaks the tie"


def _set_off(name: str) -> str:
    return f"{name}," if "," in name else name
