"""The orders that the pages have given, and how each stands."""

from __future__ import annotations

import threading
from typing import Callable

from baxter_poker.interfaces.orders import Order, Outcome, Receipt, Receipts

_RESEND_SECONDS = 1.0
_ARMS_PATIENCE_SECONDS = 3.0
_NO_ANSWER = "the arm node did not answer; if the arms must stop, press the E-stop"


class OrderDesk:
    """No order is lost in silence. Any thread may call it."""

    def __init__(self, send: Callable[[Order], None], clock: Callable[[], float]) -> None:
        self._send, self._clock = send, clock
        self._lock = threading.Lock()
        self._unanswered: dict[str, tuple[Order, float]] = {}
        self._known: dict[str, Outcome] = {}
        self._refused = Receipts()
        self.receipts = Receipts()
        self.report: Callable[[Receipts], None] = lambda receipts: None
        """Tells the journal's keeper of the orders that are refused here."""

    def give(self, order: Order) -> Order:
        order = order.identified()
        node = "arm" if order.is_for_the_arms else "game"
        sent = Receipt(order, Outcome.WAITING, f"for the {node} node to answer")
        with self._lock:
            self.receipts = self.receipts.including(sent)
            self._unanswered[order.id] = order, self._clock()
        self._send(order)
        return order

    def _refuse(self, order: Order, reason: str) -> None:
        with self._lock:
            refused = self._refused = self._refused.including(
                Receipt(order, Outcome.REFUSED, reason)
            )
        self.hear(refused)
        self.report(refused)

    def hear(self, receipts: Receipts) -> None:
        with self._lock:
            for receipt in receipts.latest:
                number = receipt.order.id
                self._unanswered.pop(number, None)
                if receipt.outcome.supersedes(self._known.get(number)):
                    self._known[number] = receipt.outcome
                    self.receipts = self.receipts.including(receipt)

    def chase(self) -> None:
        """The game ignores an id that it has heard. The arms are never told twice, or late."""
        with self._lock:
            now, late = self._clock(), []
            for order, sent in list(self._unanswered.values()):
                patience = _ARMS_PATIENCE_SECONDS if order.is_for_the_arms else _RESEND_SECONDS
                if now - sent > patience:
                    self._unanswered[order.id] = order, now
                    late.append(order)
        for order in late:
            if order.is_for_the_arms:
                self._refuse(order, _NO_ANSWER)
            else:
                self._send(order)
