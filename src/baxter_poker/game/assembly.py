"""Putting together the referee and those who work for it."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from baxter_poker.game.announcer import Announcer
from baxter_poker.game.arm_client import ArmClient
from baxter_poker.game.banker import Banker
from baxter_poker.game.card_reading import CameraCardReader
from baxter_poker.game.cashier import Cashier
from baxter_poker.game.deal import Staff
from baxter_poker.game.dealers import BaxterDeals, PersonDeals
from baxter_poker.game.desk import OrderHandler
from baxter_poker.game.game_state import GameState
from baxter_poker.game.journal import HISTORY_FILE, JOURNAL_FILE, Journal
from baxter_poker.game.onlooker import GlancePoller
from baxter_poker.game.prompter import Prompter
from baxter_poker.game.protocols import Parts
from baxter_poker.game.referee import Referee
from baxter_poker.game.seats import HEADS_UP, Seat
from baxter_poker.game.settings import Dealer, Settings
from baxter_poker.game.workcell import Workcell
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.betting import Stakes
from baxter_poker.table.layout import Table


def set_up_game(
    parts: Parts, table: Table, settings: Settings, folder: Path, seats: Sequence[Seat] = HEADS_UP
) -> Referee:
    """Given a folder that holds a journal already, the referee goes on with that game."""
    stakes = Stakes(settings.game, table.stakes.small_blind, table.stakes.big_blind)
    game = GameState(seats, stakes, table.stakes.buy_in, settings.policy)
    about = {"settings": settings.for_the_record(), "table": table}
    journal = Journal(folder / JOURNAL_FILE, parts.clock.now, **about)
    announcer = Announcer(parts.person, journal, game.view)
    orders = OrderHandler(parts.operator, journal, announcer, game)
    looks, deals = settings.reads_the_table, settings.dealer is Dealer.BAXTER
    poller = GlancePoller(parts.perception, parts.clock, table.arms.card_arm) if looks else None
    prompter = Prompter(parts, journal, announcer, poller, orders.attend)
    journal.on_unwritable = prompter.wait_for_the_disk
    arms = ArmClient(parts, journal, announcer, prompter, looks, game.result_stands)
    cell = Workcell(table, arms, prompter, announcer, journal, poller)
    reader = CameraCardReader(cell, parts.perception)
    dealer = (BaxterDeals if deals else PersonDeals)(cell, reader)
    staff = Staff(parts.player, reader, dealer, (Banker if deals else Cashier)(cell), orders, cell)
    return Referee(game, staff, HistoryWriter(folder / HISTORY_FILE), settings.hands)
