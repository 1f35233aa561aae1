"""Work that nobody should have to wait for, so it is done only while no hand is wanted."""

from __future__ import annotations

from typing import Iterator

from baxter_poker.dialogue.gesture_tracking import GestureTracker
from baxter_poker.records.journal import Journal

_PATIENCE_SECONDS = 8.0


class Pastime:
    """Each step is journalled, and an answer on the page ends it between two of them."""

    def __init__(self, journal: Journal, steps: Iterator[bool] | None = None) -> None:
        """`steps` yields True after each but the last."""
        self._journal, self._steps = journal, steps
        self._is_under_way = False

    def is_due(self, tracker: GestureTracker) -> bool:
        """It never starts once a person has reached in, who may be doing the same work."""
        is_idle = tracker.untouched_seconds > _PATIENCE_SECONDS
        return self._steps is not None and (self._is_under_way or is_idle)

    def step(self) -> None:
        self._journal.write("pastime")
        self._is_under_way = next(self._steps or iter(()), False)
        self._steps = self._steps if self._is_under_way else None
