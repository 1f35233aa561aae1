"""The words that people read, on the LCD and the pages: deeds, results and orders."""

from __future__ import annotations

from typing import Mapping, Sequence

from baxter_poker.holdem.betting import Action
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.holdem.showdown import describe
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.seats import Seat, people_seats
from baxter_poker.table.spots import MOST_PEOPLE, Area, Spot

_TITLES = {seat.name: seat.title for seat in people_seats(MOST_PEOPLE)}


def listed(parts: Sequence[object]) -> str:
    """Such as `1, 2 and 3`."""
    words = [str(part) for part in parts]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def addressed(seat: Seat | None, text: str) -> str:
    """Among several people, it says whom it is for."""
    return f"{seat.title}, {text[0].lower()}{text[1:]}" if seat and seat.title else text


def whose(seat: Seat) -> str:
    return f"{seat.title}'s" if seat.title else "your"


def pledged(seat: Seat, amount: int) -> str:
    return f"To save time, {whose(seat)} {amount} stays in the stack until the hand is over"


def holdings(stacks: Mapping[Seat, int]) -> str:
    return listed([f"{s.title} has {n}" if s.title else f"you have {n}" for s, n in stacks.items()])


def deed(seat: Seat, words: str) -> str:
    verb, *rest = words.split()
    return " ".join([seat.title, f"{verb}s", *rest] if seat.title else ["You", verb, *rest])


def move(action: Action, all_in: bool) -> str:
    if not all_in:
        return str(action)
    return f"move all in for {action.amount}" if action.aggressive else f"{action}, all in"


def result(hand: Hand, seats: Sequence[Seat]) -> str:
    if len(seats) > 2 and hand.phase is Phase.SHOWDOWN:
        return _pots_won(hand, seats)
    net = hand.net()
    if not any(net):
        return "We split the pot"
    winner = net.index(max(net))
    won = deed(seats[winner], f"win the pot of {hand.payouts()[winner]}")
    if hand.phase is Phase.FOLDED:
        return won
    return f"{won} with {describe(hand.holes[winner] + hand.board)}"


def _pots_won(hand: Hand, seats: Sequence[Seat]) -> str:
    prizes = hand.prizes()
    sentences: list[str] = []
    for winners, amount in prizes.items():
        pot = "the pot" if len(prizes) == 1 else "a side pot" if sentences else "the main pot"
        who = listed([seats[winner].title for winner in winners])
        verb, cards = "split" if winners[1:] else "wins", hand.holes[winners[0]] + hand.board
        sentences.append(f"{who} {verb} {pot} of {amount} with {describe(cards)}")
    return ". ".join(sentences)


def out_of_chips(broke: Sequence[Seat], taken: Sequence[Seat], buy_in: int) -> str:
    who = listed([seat.title or "You" for seat in broke])
    verb = "is" if broke[0].title and not broke[1:] else "are"
    can_go_on = not broke[0].is_robot and len(taken) - len(broke) > 1
    instead = ", unless they leave" * can_go_on
    return f"{who} {verb} out of chips. Start again with {buy_in} each{instead}?"


def spot_name(spot: str) -> str:
    """`board.0` is `Board 1`."""
    rows = {seat.shows_on: f"{seat.title}'s card" for seat in people_seats(MOST_PEOPLE)}
    rows.update({Area.BAXTER_CARDS: "Baxter", Area.BOARD: "Board", Area.PERSON_SHOWDOWN: "Person"})
    row, place = Spot(spot).area, Spot(spot).member
    return f"{rows[row]} {int(place) + 1}" if row in rows and place in set("01234") else spot


def order_name(order: Order) -> str:
    return {
        OrderKind.CORRECT: f"correct {spot_name(order.spot)} to {order.card}",
        OrderKind.STACKS: f"set the stacks to {listed(order.stacks)}",
        OrderKind.JOIN: f"{_TITLES.get(order.seat, order.seat)} joins",
        OrderKind.LEAVE: f"{_TITLES.get(order.seat, order.seat)} leaves",
        OrderKind.VOID: "void the hand",
        OrderKind.NEXT_VISITOR: "next visitor",
        OrderKind.END: "end the session",
        OrderKind.ERASE: "erase the participant",
        OrderKind.LAY_AGAIN: "lay the table again",
    }.get(order.kind, order.kind.value)
