"""When the arms may move. The rules are all in `permission.net`, which the engine runs."""

from __future__ import annotations

from typing import AbstractSet

from baxter_poker.files import DATA
from baxter_poker.interfaces.robot import Cause
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.formats import load_net

NET_FILE = DATA / "nets" / "permission.net"


class Permission:
    def __init__(self) -> None:
        self._run = Engine(load_net(NET_FILE)).start()
        self._causes: frozenset[Cause] = frozenset()
        self._marked = frozenset(self._run.marking)

    @property
    def moving(self) -> bool:
        return "moving" in self._marked

    @property
    def stopped(self) -> bool:
        return "stopped" in self._marked

    def sense(self, causes: AbstractSet[Cause]) -> None:
        """Bring the net up to date with all that now speaks against moving."""
        for cause in causes - self._causes:
            for step in ("halts", "rises", "latches"):
                self.fire(f"{cause.value}_{step}")
        for cause in self._causes - causes:
            self.fire(f"{cause.value}_clears")
        self._causes = frozenset(causes)

    def fire(self, transition: str) -> bool:
        """Fire it if the net allows, and say whether it did."""
        allowed = transition in self._run.choices()
        if allowed:
            self._run.fire(transition)
            self._marked = frozenset(self._run.marking)
        return allowed
