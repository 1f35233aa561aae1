"""The words that people read, on the LCD and the pages: deeds, results and orders."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.holdem.betting import Action
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.holdem.showdown import describe
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.seats import Seat
from baxter_poker.table.spots import Area, Spot

_ROWS = {Area.BAXTER_CARDS: "Baxter", Area.BOARD: "Board", Area.PERSON_SHOWDOWN: "Person"}


def deed(seat: Seat, words: str) -> str:
    verb, *rest = words.split()
    return " ".join(["Baxter", f"{verb}s", *rest] if seat.is_robot else ["You", verb, *rest])


def move(action: Action, all_in: bool) -> str:
    if not all_in:
        return str(action)
    return f"move all in for {action.amount}" if action.aggressive else f"{action}, all in"


def result(hand: Hand, seats: Sequence[Seat]) -> str:
    net = hand.net()
    if not any(net):
        return "We split the pot"
    winner = net.index(max(net))
    won = deed(seats[winner], f"win the pot of {hand.payouts()[winner]}")
    if hand.phase is Phase.FOLDED:
        return won
    return f"{won} with {describe(hand.holes[winner] + hand.board)}"


def out_of_chips(seat: Seat, buy_in: int) -> str:
    who = "Baxter is" if seat.is_robot else "You are"
    return f"{who} out of chips. Start again with {buy_in} each?"


def spot_name(spot: str) -> str:
    """`board.0` is `Board 1`."""
    row, place = Spot(spot).area, Spot(spot).member
    return f"{_ROWS[row]} {int(place) + 1}" if row in _ROWS and place in set("01234") else spot


def order_name(order: Order) -> str:
    return {
        OrderKind.CORRECT: f"correct {spot_name(order.spot)} to {order.card}",
        OrderKind.STACKS: f"set the stacks to {order.baxter} and {order.person}",
        OrderKind.VOID: "void the hand",
        OrderKind.NEXT_VISITOR: "next visitor",
        OrderKind.END: "end the session",
        OrderKind.ERASE: "erase the participant",
        OrderKind.LAY_AGAIN: "lay the table again",
    }.get(order.kind, order.kind.value)
