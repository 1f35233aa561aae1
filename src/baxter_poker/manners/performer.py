"""Acting a manner out, at the moments that the referee names."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import Callable

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.display.remarks import remark
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.hand import Hand
from baxter_poker.interfaces.bearing import Bearing
from baxter_poker.interfaces.robot import Clock
from baxter_poker.interfaces.table_state import Play
from baxter_poker.manners.manner import Cue, Manner
from baxter_poker.records.journal import Journal
from baxter_poker.referee.roles import Demeanour


class Performer(Demeanour):
    """It never changes an action, and no policy hears of it."""

    thinks_ahead = False

    def __init__(
        self,
        announcer: Announcer,
        journal: Journal,
        clock: Clock,
        rng: Random,
        show: Callable[[Bearing], None],
    ) -> None:
        self._announcer, self._journal, self._clock = announcer, journal, clock
        self._rng, self._show = rng, show
        self._manner, self._cue, self._still = Manner(), Cue(), False
        self._street: int | None = None
        self._bearing = Bearing()
        self._shown: Bearing | None = None
        # The announcer is silent while a journal is replayed, and so the head must be.
        announcer.before_sending = self._show_any_change

    def adopt(self, manner: Manner, still: bool) -> None:
        self._manner, self._still = manner, still
        self.compose()

    def compose(self) -> None:
        self._street = None
        self._put_on(self._manner.usual)

    def consider(self, hand: Hand, seat: int) -> None:
        """A cue lasts a street, or a person could tell more by making Baxter act again."""
        if hand.street == self._street:
            return
        self._street = hand.street
        cue = self._manner.cue_for(lambda: quick_equity(hand.holes[seat], hand.board), self._rng)
        self._put_on(cue, speaking=True)
        self._journal.write("cue", name=cue.label, bearing=self._bearing)

    def ponder(self, decide: Callable[[], Play]) -> Callable[[], Play]:
        seconds = self._rng.uniform(*self._cue.thinking_seconds)

        def in_its_own_time() -> Play:
            due = self._clock.now() + seconds
            self._clock.sleep_until(due - seconds)  # in one thread, this lets the LCD be drawn
            play = decide()
            self._clock.sleep_until(due)
            return play

        return in_its_own_time

    def react(self, net: int) -> None:
        cue = self._manner.cue_after(net)
        self._put_on(cue, speaking=cue is not self._manner.usual)

    def _put_on(self, cue: Cue, speaking: bool = False) -> None:
        self._cue, self._bearing = cue, Bearing(cue.face, cue.gaze, "", cue.tempo, self._still)
        if speaking and cue.words:
            self._bearing = replace(self._bearing, words=self._rng.choice(cue.words))
            self._announcer.note(remark(self._bearing.words))

    def _show_any_change(self) -> None:
        if self._bearing != self._shown:
            self._shown = self._bearing
            self._show(self._bearing)
