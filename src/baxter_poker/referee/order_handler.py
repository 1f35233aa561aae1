"""Carrying out the operator's orders."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import parse_card
from baxter_poker.interfaces.orders import HandVoidedError, OperatorView, Order, OrderKind
from baxter_poker.interfaces.parts import Operator
from baxter_poker.records.journal import Journal
from baxter_poker.referee.state import GameState
from baxter_poker.table.spots import Spot


class OrderHandler:
    def __init__(
        self, operator: Operator, journal: Journal, announcer: Announcer, game: GameState
    ) -> None:
        self._operator, self._journal, self._announcer = operator, journal, announcer
        self._game = game
        self._view = OperatorView(folder=str(journal.path.parent))

    def brief(self, **changes: Any) -> None:
        """Tell the operator of every card that has been read."""
        known = self._game.latest.known() if self._game.latest else {}
        spots, cards = tuple(map(str, known)), tuple(map(repr, known.values()))
        self._view = replace(self._view, spots=spots, cards=cards, **changes)
        self._operator.brief(self._view)

    def attend(self) -> bool:
        """Obey an order if there is one. Raises `HandVoidedError` if that ends the hand."""
        if (order := self._next_order()) is None:
            return False
        try:
            self._obey(order)
        except InputError as refusal:
            self.brief(remark=str(refusal))
        return True

    def _next_order(self) -> Order | None:
        journal = self._journal
        if journal.replaying:
            return journal.recorded("order", Order) if journal.next_is("order") else None
        if order := self._operator.next_order():
            journal.write("order", value=order)
        return order

    def _obey(self, order: Order) -> None:
        game = self._game
        playing = game.latest if game.latest and game.latest.in_progress else None
        if order.kind is OrderKind.STACKS:
            stacks = {**game.stacks, **dict(zip(game.seats, (order.baxter, order.person)))}
            total = sum(game.stacks.values())
            if min(stacks.values()) < 1 or sum(stacks.values()) != total:
                raise InputError(f"the stacks must add up to {total}, and neither be empty")
            if any(stack % game.stakes.chip for stack in stacks.values()):
                raise InputError(f"each stack must be a multiple of {game.stakes.chip}")
            game.new_stacks = stacks
            self.brief(remark=f"The next hand starts with {order.baxter} and {order.person}")
            if playing:
                raise HandVoidedError("the operator set the stacks")
        elif order.kind in (OrderKind.VOID, OrderKind.CORRECT):
            if playing is None:
                raise InputError("no hand is in progress; set the stacks to undo a finished one")
            if order.kind is OrderKind.VOID:
                self.brief(remark="The hand is void")
                raise HandVoidedError("the operator voided the hand")
            card = parse_card(order.card)
            playing.correct(Spot(order.spot), card)
            self._announcer.update()
            self.brief(remark=f"{order.spot} is now {card}")
