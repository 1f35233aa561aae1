"""The game node, without ROS: the referee, and those who work for it."""

from __future__ import annotations

from collections import deque
from pathlib import Path
from typing import Any, Callable

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.dialogue.gesture_tracking import GlancePoller
from baxter_poker.dialogue.prompter import Prompter
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.betting import Stakes
from baxter_poker.interfaces.parts import OperatorNews, Parties, Parts
from baxter_poker.interfaces.seats import ROBOT
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.perception.card_reading import CardReader
from baxter_poker.policies.registry import levels
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE, ROUTINE, Journal
from baxter_poker.referee.game import Referee
from baxter_poker.referee.order_handler import OrderHandler
from baxter_poker.referee.roles import Crew, Desk, Roles
from baxter_poker.referee.state import GameState
from baxter_poker.table.layout import Table
from baxter_poker.wiring.settings import ChipKind, Dealer, Settings
from baxter_poker.wiring.topics import (
    ANSWER,
    ARM_STATUS,
    OPERATOR_VIEW,
    ORDER,
    RECEIPTS,
    STATE,
    Bus,
)
from baxter_poker.workcell.arm_client import ArmClient
from baxter_poker.workcell.banker import Banker
from baxter_poker.workcell.cashier import Cashier
from baxter_poker.workcell.cell import Workcell
from baxter_poker.workcell.dealers import BaxterDeals, PersonDeals
from baxter_poker.workcell.screen_cashier import ScreenCashier


class People:
    """The `Person` and the `Operator`."""

    def __init__(self, bus: Bus) -> None:
        self._answers: deque[Answer] = deque()
        self._unheard: deque[OperatorNews] = deque()
        self._hear: Callable[[OperatorNews], None] = self._unheard.append
        self.tell, self.brief = bus.publisher(STATE), bus.publisher(OPERATOR_VIEW)
        self.report = bus.publisher(RECEIPTS)
        bus.subscribe(ANSWER, self._answers.append)
        bus.subscribe(ORDER, self._pass_on)
        bus.subscribe(RECEIPTS, self._pass_on)
        bus.subscribe(ARM_STATUS, self._pass_on)

    def next_answer(self) -> Answer | None:
        return self._answers.popleft() if self._answers else None

    def listen(self, hear: Callable[[OperatorNews], None]) -> None:
        """What came before the referee was ready is heard first."""
        self._hear = hear
        while self._unheard:
            hear(self._unheard.popleft())

    def _pass_on(self, news: OperatorNews) -> None:
        self._hear(news)


def set_up_referee(
    parties: Parties,
    hire: Callable[[Desk], Crew],
    table: Table,
    settings: Settings,
    folder: Path,
    durable: bool = True,
    poller: GlancePoller | None = None,
) -> Referee:
    """Given a folder that holds a journal already, the referee goes on with that game."""
    blinds = table.stakes.small_blind, table.stakes.big_blind
    stakes = Stakes(settings.game, *blinds, chip=table.chips.smallest)
    seats = (ROBOT, *settings.seats)
    offered = levels(stakes.game, len(seats))
    game = GameState(seats, stakes, table.stakes.buy_in, settings.policy, offered)
    game.reserved_for = "the person whose profile it keeps" if settings.profile else ""
    about: dict[str, Any] = {"settings": settings.for_the_record(), "table": table}
    about["routine"] = ROUTINE
    journal = Journal(
        folder / JOURNAL_FILE, parties.clock.now, parties.wall_clock, durable, **about
    )
    announcer = Announcer(parties.person, journal, game.view)
    orders = OrderHandler(parties.operator, journal, announcer, game)
    prompter = Prompter(parties, journal, announcer, poller, orders.attend)
    journal.on_unwritable = prompter.wait_for_the_disk
    crew = hire(Desk(game, prompter, announcer, journal))
    roles = Roles(parties.player, *crew, orders, prompter, announcer, journal)
    return Referee(game, roles, HistoryWriter(folder / HISTORY_FILE, durable), settings.hands)


def set_up_game(parts: Parts, table: Table, settings: Settings, folder: Path) -> Referee:
    """The referee, with a robot to work for it."""
    looks, deals = settings.reads_the_table, settings.dealer is Dealer.BAXTER
    poller = GlancePoller(parts.perception, parts.clock, table.arms.card_arm) if looks else None

    def hire(desk: Desk) -> Crew:
        game, prompter, announcer, journal = desk
        arms = ArmClient(parts, journal, announcer, prompter, looks, game.result_stands)
        cell = Workcell(table, arms, prompter, announcer, journal, poller)
        reader = CardReader(
            parts.perception,
            arms,
            table.arms.lifts_cards,
            prompter,
            announcer,
            journal,
            game.corrected,
        )
        virtual = settings.chips is ChipKind.VIRTUAL
        dealer = (BaxterDeals if deals else PersonDeals)(cell, reader, brisk=virtual)
        cashier = ScreenCashier(cell) if virtual else (Banker if deals else Cashier)(cell)
        return Crew(reader, dealer, cashier)

    parties = Parties(parts.player, parts.person, parts.operator, parts.clock, parts.wall_clock)
    return set_up_referee(parties, hire, table, settings, folder, poller=poller)
