"""Every order and every stop, journalled the moment that it is heard of, whatever the game does."""

from __future__ import annotations

import threading
from typing import Callable

import msgspec

from baxter_poker.errors import InputError
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.orders import Order, Outcome, Receipt, Receipts
from baxter_poker.interfaces.parts import Operator, OperatorNews
from baxter_poker.records.journal import Journal


class OrderBook:
    """It hears in any thread. The orders that wait are in the journal, so they outlive the node."""

    def __init__(
        self, operator: Operator, journal: Journal, verify: Callable[[Order], object]
    ) -> None:
        """`verify` raises `InputError` for an order that could not be obeyed as things are."""
        self._operator, self._journal, self._verify = operator, journal, verify
        self._lock = threading.RLock()
        stops = journal.earlier("arms")
        self._arms = msgspec.convert(stops[-1], ArmStatus) if stops else ArmStatus()
        self._reported = Receipts()
        earlier = (msgspec.convert(event, Receipt) for event in journal.earlier("receipt"))
        self._receipts = {receipt.order.id: receipt for receipt in earlier}
        for receipt in self._receipts.values():
            self._reported = self._reported.including(receipt)
        operator.report(self._reported)

    def hear(self, news: OperatorNews) -> None:
        with self._lock:
            if isinstance(news, ArmStatus):
                self._note_the_arms(news)
            elif isinstance(news, Receipts):
                for receipt in news.latest:
                    if receipt.order.is_for_the_arms:
                        self._record(receipt)
            elif news.id in self._receipts:  # sent again, so the receipt has been missed
                self._report(self._receipts[news.id])
            elif not news.is_for_the_arms:
                self._take(news.identified())

    def waiting(self) -> list[Order]:
        """The oldest first."""
        with self._lock:
            return [one.order for one in self._receipts.values() if one.outcome is Outcome.WAITING]

    def settle(self, order: Order, outcome: Outcome, reason: str) -> None:
        with self._lock:
            receipt = Receipt(order, outcome, reason, self._journal.now())
            if self._record(receipt):
                self._report(receipt)

    def _report(self, receipt: Receipt) -> None:
        self._reported = self._reported.including(receipt)
        self._operator.report(self._reported)

    def _take(self, order: Order) -> None:
        try:
            if not self._journal.replaying:
                self._verify(order)
        except InputError as refusal:
            self.settle(order, Outcome.REFUSED, str(refusal))
        else:
            self._defer(order)

    def _defer(self, order: Order) -> None:
        stopped = self._arms.motion is Motion.STOPPED
        what = "the arms, which are stopped, to be resumed" if stopped else "Baxter's move to end"
        self.settle(order, Outcome.WAITING, f"for {what}")

    def _record(self, receipt: Receipt) -> bool:
        """False if it is no news."""
        order, before = receipt.order, self._receipts.get(receipt.order.id)
        if before and not receipt.outcome.supersedes(before.outcome):
            return False
        if before and (before.outcome, before.reason) == (receipt.outcome, receipt.reason):
            return False
        time = round(receipt.time or self._journal.now(), 3)
        self._journal.write(
            "receipt", time=time, order=order, outcome=receipt.outcome, reason=receipt.reason
        )
        self._receipts[order.id] = receipt
        return True

    def _note_the_arms(self, arms: ArmStatus) -> None:
        """Only stops: a wait is news only to whoever has given the arms a goal."""
        before, self._arms = self._arms, arms
        stop = Motion.STOPPED in (before.motion, arms.motion)
        if stop and (arms.causes, arms.nodes) != (before.causes, before.nodes):
            self._journal.write("arms", motion=arms.motion, causes=arms.causes, nodes=arms.nodes)
            for order in self.waiting():
                self._defer(order)
