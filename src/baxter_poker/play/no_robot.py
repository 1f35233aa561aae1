"""The referee, a policy and the pages, with no robot and no physics."""

from __future__ import annotations

import time
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import Callable

from baxter_poker.display.head import Head
from baxter_poker.display.stops import why_not_resumed
from baxter_poker.holdem.cards import Cards
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.parts import Parties, Player
from baxter_poker.interfaces.robot import Cause, Clock
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.play.stand_in import StandIn
from baxter_poker.referee.game import Referee
from baxter_poker.referee.roles import Crew, Desk
from baxter_poker.sim.settings import HUMAN
from baxter_poker.table.layout import Table
from baxter_poker.virtual.cards import BEAT_SECONDS, VirtualCards
from baxter_poker.virtual.chips import VirtualChips
from baxter_poker.virtual.decks import Deck, shuffled
from baxter_poker.web.server import PageServer
from baxter_poker.wiring.decision import baxters_player, stand_ins
from baxter_poker.wiring.display import DisplayCore
from baxter_poker.wiring.game import People, set_up_referee
from baxter_poker.wiring.pausing import obey_pauses
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import ANSWER, ARM_STATUS, ORDER, Bus, LocalBus
from baxter_poker.wiring.web import connect_pages


class WallClock:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def now(self) -> float:
        return time.monotonic() - self._started

    def sleep_until(self, moment: float) -> None:
        time.sleep(max(moment - self.now(), 0))


class PausablePeople(People):
    """There are no arms for the operator to stop, so a pause holds back the person's answers."""

    def __init__(self, bus: Bus) -> None:
        super().__init__(bus)
        self.paused = False
        self._report = bus.publisher(ARM_STATUS)
        obey_pauses(bus, self._pause, self._resume)

    def next_answer(self) -> Answer | None:
        return None if self.paused else super().next_answer()

    def _pause(self) -> None:
        self.paused = True
        self._report(ArmStatus(Motion.STOPPED, (Cause.PAUSE,)))

    def _resume(self) -> str:
        was_paused, self.paused = self.paused, False
        self._report(ArmStatus())
        return "" if was_paused else why_not_resumed(ArmStatus())


class NoRobot:
    """The `Clock` of such a game. Whoever waits brings Baxter's face up to date."""

    def __init__(
        self,
        table: Table,
        settings: Settings,
        opponent: str = HUMAN,
        speed: float = 0,
        clock: Clock | None = None,
    ) -> None:
        """At `speed` 0 no card waits for anyone to take in the last."""
        self.table, self._settings, self._speed = table, settings, speed
        self._clock = clock or WallClock()
        self.wall_clock: Callable[[], datetime] = partial(datetime.now, timezone.utc)
        self.bus = LocalBus()
        self.answer, self.order = self.bus.publisher(ANSWER), self.bus.publisher(ORDER)
        self.people = PausablePeople(self.bus)
        self.player: Player = baxters_player(settings)
        self.holes: dict[Seat, Cards] = {}
        """Each person's cards, where they are dealt on the page."""
        self._page: PageServer | None = None
        self._display: DisplayCore | None = None
        self.stand_in: StandIn | None = None
        if opponent != HUMAN:
            self.stand_in = StandIn(self.bus, stand_ins(settings, opponent), opponent)

    def show_on(self, page: PageServer) -> None:
        """The page was made with this game's `answer` and `order`."""
        connect_pages(self.bus, page)
        page.console.has_robot = False
        head = Head(page.show_lcd, lambda _: None, self.table, self._settings.speech)
        self._page, self._display = page, DisplayCore(self.bus, head)

    def referee(
        self,
        folder: Path,
        deck: Deck | None = None,
        crew: Callable[[Desk], Crew] | None = None,
    ) -> Referee:
        """Given a folder that holds a journal already, it goes on with that game.

        Another `crew` takes the place of the `deck`, whose cards are dealt on the page.
        """

        def hire(desk: Desk) -> Crew:
            if crew:
                return crew(desk)
            dealt = deck or shuffled(self._settings.seed)
            cards = VirtualCards(desk, dealt, self._hand_over, self._beat)
            return Crew(cards, cards, VirtualChips())

        if self._page and not crew:
            for seat in self._settings.seats:
                self._page.show_hole((), seat.name)
        parties = Parties(self.player, self.people, self.people, self, self.wall_clock)
        durable = self.stand_in is None  # waiting for the disk would take most of a policy's hand
        return set_up_referee(parties, hire, self.table, self._settings, folder, durable)

    def now(self) -> float:
        return self._clock.now()

    def sleep_until(self, moment: float) -> None:
        if self._display:
            self._display.refresh()
        self._clock.sleep_until(moment)

    def _beat(self) -> None:
        if self._speed:
            self.sleep_until(self.now() + BEAT_SECONDS / self._speed)

    def _hand_over(self, seat: Seat, cards: Cards) -> None:
        self.holes[seat] = cards
        if self.stand_in:
            self.stand_in.holes[seat.name] = cards
        if self._page:
            self._page.show_hole(tuple(map(repr, cards)), seat.name)
