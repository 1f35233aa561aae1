"""A finished hand as the page explains it: who had what, what decided it, and who gained."""

from __future__ import annotations

import msgspec
from msgspec.structs import replace

from baxter_poker.holdem.cards import Cards
from baxter_poker.holdem.evaluator import strength
from baxter_poker.holdem.hand import Phase
from baxter_poker.holdem.showdown import RANK_NAMES, best_five, describe
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.table_state import TableState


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


def showdown(state: TableState, chip: int = 1) -> Showdown | None:
    """Made from the state's record, so it can tell nothing that the person may not know."""
    seats = state.order()
    if not state.result or len(state.record.stacks) != len(seats):
        return None
    hand = replay(state.record, chip)
    holdings = list(map(Holding, seats, hand.net()))
    if hand.phase is Phase.FOLDED:
        why = "You folded" if state.person.folded else "Baxter folded"
        return Showdown(hand.pot, "Nobody called" if state.chairs else why, tuple(holdings))
    fives = {seat: best_five(hand.board + hand.holes[seat]) for seat in hand.contenders}
    winning, losing, *_ = sorted(fives.values(), key=strength, reverse=True)
    for seat, five in fives.items():
        name, best = describe(five), strength(five) == strength(winning)
        holdings[seat] = replace(holdings[seat], name=name, five=(*map(repr, five),), best=best)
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
