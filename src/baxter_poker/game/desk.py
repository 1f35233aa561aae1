"""Carrying out the operator's orders."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable

from baxter_poker.errors import InputError
from baxter_poker.game.journal import Journal
from baxter_poker.game.orders import OperatorView, Order, OrderKind
from baxter_poker.game.protocols import Operator
from baxter_poker.game.state import BAXTER, PERSON
from baxter_poker.holdem.cards import Card, parse_card


class HandVoidedError(Exception):
    """This hand is given up, and every chip goes back."""


class Desk:
    def __init__(self, operator: Operator, journal: Journal, total: int, folder: str) -> None:
        self._operator = operator
        self._journal = journal
        self._total = total
        self._view = OperatorView(folder=folder)
        self.correct: Callable[[str, Card], None] | None = None
        """Set for as long as a hand is in progress."""
        self.new_stacks: dict[str, int] | None = None
        """For the referee to take before the next deal."""

    def show(self, cards: dict[str, Card]) -> None:
        self._tell(spots=tuple(cards), cards=tuple(map(repr, cards.values())))

    def attend(self) -> bool:
        """Obey an order if there is one. Raises `HandVoidedError` if that ends the hand."""
        order = self._next_order()
        if order is None:
            return False
        try:
            self._obey(order)
        except InputError as refusal:
            self._tell(remark=str(refusal))
        return True

    def _next_order(self) -> Order | None:
        if self._journal.replaying:
            return (
                self._journal.recorded("order", Order) if self._journal.next_is("order") else None
            )
        if order := self._operator.next_order():
            self._journal.write("order", value=order)
        return order

    def _obey(self, order: Order) -> None:
        if order.kind is OrderKind.STACKS:
            if min(order.baxter, order.person) < 1 or order.baxter + order.person != self._total:
                raise InputError(f"the stacks must add up to {self._total}, and neither be empty")
            self.new_stacks = {BAXTER: order.baxter, PERSON: order.person}
            self._tell(remark=f"The next hand starts with {order.baxter} and {order.person}")
            if self.correct:
                raise HandVoidedError("the operator set the stacks")
        elif order.kind in (OrderKind.VOID, OrderKind.CORRECT):
            if self.correct is None:
                raise InputError("no hand is in progress; set the stacks to undo a finished one")
            if order.kind is OrderKind.VOID:
                self._tell(remark="The hand is void")
                raise HandVoidedError("the operator voided the hand")
            card = parse_card(order.card)
            self.correct(order.spot, card)
            self._tell(remark=f"{order.spot} is now {card}")

    def _tell(self, **changes: Any) -> None:
        self._view = replace(self._view, **changes)
        self._operator.brief(self._view)
