"""The head's share of the arm node, without ROS."""

from __future__ import annotations

import threading
from functools import partial

from baxter_poker.display.head import Head
from baxter_poker.interfaces.bearing import Bearing
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.wiring.topics import ARM_STATUS, BEARING, STATE, Bus


class DisplayCore:
    """It only takes note of what it hears, since drawing would hold up whoever steers the arms."""

    def __init__(self, bus: Bus, head: Head) -> None:
        self._head = head
        self.state, self.status, self.bearing = TableState(), ArmStatus(), Bearing()
        self._changed = threading.Event()
        bus.subscribe(STATE, partial(self._note, "state"))
        bus.subscribe(ARM_STATUS, partial(self._note, "status"))
        bus.subscribe(BEARING, partial(self._note, "bearing"))

    def refresh(self, wait: float = 0) -> None:
        if self._changed.wait(wait):
            self._changed.clear()
            self._head.update(self.state, self.status, self.bearing)

    def _note(self, name: str, record: object) -> None:
        setattr(self, name, record)
        self._changed.set()
