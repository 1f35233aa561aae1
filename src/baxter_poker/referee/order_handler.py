"""Carrying out the operator's orders."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import Any, Callable

from baxter_poker.dialogue.announcer import Announcer, Captions
from baxter_poker.display.wording import deed, holdings, listed, spot_name
from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.holdem.cards import Card, parse_card
from baxter_poker.interfaces.orders import OperatorView, Order, OrderKind, Outcome, OverruledError
from baxter_poker.interfaces.parts import Operator
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import Mood
from baxter_poker.records.journal import Journal
from baxter_poker.referee.order_book import OrderBook
from baxter_poker.referee.state import GameState, HandState
from baxter_poker.table.spots import Spot

_CORRECTS = "The operator corrects a card to"
_WHY_VOID = {
    OrderKind.VOID: "the operator voided it",
    OrderKind.STACKS: "the operator set the stacks",
    OrderKind.NEXT_VISITOR: "the next visitor sat down",
}
_OF_A_SEAT = (OrderKind.JOIN, OrderKind.LEAVE)
_OF_A_STUDY = {
    OrderKind.END: "what has been played and answered is kept",
    OrderKind.ERASE: "nothing of them is kept",
    OrderKind.LAY_AGAIN: "the simulator has started afresh",
}


class OrderHandler:
    def __init__(
        self, operator: Operator, journal: Journal, announcer: Announcer, game: GameState
    ) -> None:
        self._operator, self._journal, self._announcer = operator, journal, announcer
        self._game = game
        self._view = OperatorView(folder=str(journal.path.parent))
        self._book = OrderBook(operator, journal, self._verify)
        self.delegated: dict[OrderKind, Callable[[], None]] = {}
        """What a study does for each of its own orders."""
        self.give = self._book.hear
        operator.listen(self._book.hear)

    def brief(self, **changes: Any) -> None:
        """Tell the operator of every card that has been read."""
        known = self._game.on_the_table.known() if self._game.on_the_table else {}
        spots, cards = tuple(map(str, known)), tuple(map(repr, known.values()))
        rules = {"chip": self._game.stakes.chip, "takes_visitors": not self._game.reserved_for}
        changes = {"spots": spots, "cards": cards, **rules, **changes}
        self._view = replace(self._view, **changes)
        self._operator.brief(self._view)

    def attend(self) -> bool:
        """Settle an order if one waits. Raises `OverruledError` if that ends the hand."""
        journal = self._journal
        if replayed := journal.next_is("order"):
            order = journal.recorded("order", Order)
        elif not journal.replaying and (waiting := self._book.waiting()):
            order = waiting[0]
        else:
            return False
        try:
            self._verify(order)
        except InputError as refusal:
            self._settle(order, Outcome.REFUSED, str(refusal))
            return True
        if not replayed:
            journal.write("order", value=order)
        if not order.is_for_the_arms:  # which older journals hold too
            self._obey(order)
        return True

    def _verify(self, order: Order) -> None:
        game = self._game
        if game.over:
            raise InputError("the game is over")
        if order.kind is OrderKind.STACKS:
            stacks, total = order.stacks, sum((game.new_stacks or game.stacks).values())
            if len(stacks) != len(game.seats):
                raise InputError(f"give a stack for each of the {len(game.seats)} seats")
            if min(stacks) < 1 or sum(stacks) != total:
                none = "none" if game.is_for_several else "neither"
                raise InputError(f"the stacks must add up to {total}, and {none} be empty")
            if any(stack % game.stakes.chip for stack in stacks):
                raise InputError(f"each stack must be a multiple of {game.stakes.chip}")
        elif order.kind is OrderKind.NEXT_VISITOR and game.reserved_for:
            raise InputError(f"this game is for {game.reserved_for}; start another for visitors")
        elif order.kind in _OF_A_SEAT:
            self._verify_move(self._seat(order), joins=order.kind is OrderKind.JOIN)
        elif order.kind is OrderKind.CORRECT:
            self._playing().verify_correction(Spot(order.spot), parse_card(order.card))
        elif order.kind is OrderKind.VOID:
            self._playing()
        elif order.kind in _OF_A_STUDY and not game.blind:
            raise InputError("this game is no study")

    def _verify_move(self, seat: Seat, joins: bool) -> None:
        if joins != (seat in self._game.empty):
            raise InputError(f"that seat is {'taken' if joins else 'empty'} already")
        if not joins and len(self._game.taken) == 2:
            raise InputError("somebody has to stay, for Baxter to play against")

    def _obey(self, order: Order) -> None:
        game = self._game
        if order.kind in _OF_A_STUDY:
            self._settle(order, Outcome.DONE, _OF_A_STUDY[order.kind])
            self.delegated[order.kind]()
            return
        if order.kind is OrderKind.CORRECT:
            done = self._correct(Spot(order.spot), parse_card(order.card))
            self._settle(order, Outcome.DONE, done)
            return
        if order.kind in _OF_A_SEAT:
            self._join_or_leave(order)
            return
        interrupts = game.playing or game.awaits_the_deal
        if order.kind is OrderKind.VOID:
            game.clear_the_table()
            done = "every chip goes back"
        elif order.kind is OrderKind.STACKS:
            stacks = dict(zip(game.seats, order.stacks))
            game.start_over(stacks, f"The operator has set the stacks: {holdings(stacks)}")
            done = f"the next hand starts with {listed(order.stacks)}"
        else:
            game.seat_the_next_visitor()
            done = f"visitor {game.visitor} starts with {game.buy_in}, and Baxter knows nothing yet"
        log = game.preamble or self._announcer.captions.log
        kept = Captions() if interrupts else self._announcer.captions
        self._announcer.update(**kept._replace(log=log, mood=Mood.NEUTRAL)._asdict())
        self._settle(order, Outcome.DONE, done)
        if interrupts:
            raise OverruledError(_WHY_VOID[order.kind])

    def _join_or_leave(self, order: Order) -> None:
        """A hand in progress goes on as it was dealt."""
        seat = self._seat(order)
        self._game.empty ^= {seat}
        news = deed(seat, f"{order.kind.value} the game")
        news += "" if self._game.awaits_the_deal else " after this hand"
        self._announcer.note(news)
        self._settle(order, Outcome.DONE, news)
        if self._game.awaits_the_deal:
            raise OverruledError(news)

    def _correct(self, spot: Spot, card: Card) -> str:
        """The person hears of it only if the card lies face up, and so is in their log."""
        was = "was" if spot in self._playing().corrected else "was read as"
        wrong, log = self._playing().correct(spot, card), self._announcer.captions.log
        mend = partial(re.sub, rf"\b{wrong}\b", repr(card))
        mended = tuple(line if line.startswith(_CORRECTS) else mend(line) for line in log)
        if mended != log:
            mended += (f"{_CORRECTS} {card}",)
        self._announcer.update(log=mended)
        return f"{spot_name(spot)} {was} {wrong}, and is now {card}"

    def _settle(self, order: Order, outcome: Outcome, reason: str) -> None:
        self.brief(remark=reason)
        if order.id:  # the orders of older journals have none
            self._book.settle(order, outcome, reason)

    def _playing(self) -> HandState:
        if (playing := self._game.playing) is None:
            raise InputError("no hand is in progress; set the stacks to undo a finished one")
        return playing

    def _seat(self, order: Order) -> Seat:
        seats = {seat.name: seat for seat in self._game.seats if not seat.is_robot}
        if order.seat not in seats:
            raise UnknownNameError("seat", order.seat, seats)
        return seats[order.seat]
