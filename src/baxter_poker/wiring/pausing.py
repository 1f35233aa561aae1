"""Pause and resume, which go straight to what they stop, so that they need no living referee."""

from __future__ import annotations

import threading
from typing import Callable

from baxter_poker.interfaces.orders import Order, OrderKind, Outcome, Receipt, Receipts
from baxter_poker.wiring.topics import ORDER, RECEIPTS, Bus


def obey_pauses(
    bus: Bus, pause: Callable[[], None], resume: Callable[[], str], now: Callable[[], float] = float
) -> None:
    """`resume` gives the reason that it cannot, if there is one. Each order gets a receipt."""
    issue, receipts, obeying = bus.publisher(RECEIPTS), Receipts(), threading.RLock()

    def carry_out(order: Order) -> tuple[Outcome, str]:
        if order.kind is OrderKind.PAUSE:
            pause()
            return Outcome.DONE, "Baxter has stopped"
        refusal = resume()
        return (Outcome.REFUSED, refusal) if refusal else (Outcome.DONE, "Baxter may go on")

    def obey(order: Order) -> None:
        nonlocal receipts
        if order.is_for_the_arms:
            with obeying:
                receipts = receipts.including(Receipt(order.identified(), *carry_out(order), now()))
                issue(receipts)

    bus.subscribe(ORDER, obey)
