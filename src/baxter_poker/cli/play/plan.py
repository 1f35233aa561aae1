"""What the options come to, checked before anything starts."""

from __future__ import annotations

import argparse
import secrets
from pathlib import Path
from typing import Callable, Mapping, NamedTuple

from baxter_poker.cli.output import say
from baxter_poker.display.voice import find_speech_program
from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.orders import Order
from baxter_poker.interfaces.table_state import PERSON, Answer
from baxter_poker.records.folders import log_folder
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE
from baxter_poker.sim.settings import HUMAN, TRUTH_FILE
from baxter_poker.table.layout import Table
from baxter_poker.table.loading import load_table
from baxter_poker.web.server import PageServer
from baxter_poker.wiring.decision import baxters_player, stand_ins
from baxter_poker.wiring.settings import ChipKind, Dealer, Settings

UNATTENDED_HANDS = 5


class Plan(NamedTuple):
    table: Table
    game: Settings
    opponent: str
    speed: float
    host: str
    port: int
    folder: Path

    def pages(
        self, on_answer: Callable[[Answer], None], on_order: Callable[[Order], None]
    ) -> PageServer:
        people = self.game.people
        return PageServer(self.host, self.port, on_answer, on_order=on_order, people=people)

    def announce(self, links: Mapping[str, str], operator_url: str) -> None:
        """`links` are by seat."""
        verb = "Play" if self.opponent == HUMAN else "Watch"
        say(f"The operator's page, which shows Baxter's cards: {without_scheme(operator_url)}")
        if self.game.people == 1:
            say(f"Ctrl-C ends the game. {verb} at {links[PERSON]}")
            return
        say("Ctrl-C ends the game. The operator's page has a QR code for each of these:")
        for seat in self.game.seats:
            say(f"{verb} as {seat.title} at {links[seat.name]}")


def make_plan(
    args: argparse.Namespace,
    verify: Callable[[Table, Settings], None] = lambda *_: None,
    has_robot: bool = False,
) -> Plan:
    """The log's folder is made last, so that a refusal leaves none behind."""
    attended = args.opponent == HUMAN
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    hands = args.hands or (0 if attended else UNATTENDED_HANDS)
    profile = ",".join(args.profile if args.people > 1 else args.profile[-1:])
    how = profile, args.pseudonym, args.speech, Dealer(args.dealer), args.no_screen
    chips = ChipKind(args.chips)
    game = Settings(args.policy, Game(args.game), hands, seed, *how, chips, people=args.people)
    if args.speech:
        find_speech_program()
    table = load_table(args.table, args.people)
    verify(table, game)
    baxters_player(game).seat(game.policy)
    if not attended:
        stand_ins(game, args.opponent)
    if args.study or args.participant:
        from baxter_poker.cli.play.study import enrol

        game, folder = enrol(args, game, table, has_robot)
    else:
        folder = log_folder(args.log, JOURNAL_FILE, HISTORY_FILE, TRUTH_FILE)
    return Plan(table, game, args.opponent, speed_of(args), args.host, args.port, folder)


def speed_of(args: argparse.Namespace) -> float:
    return float(args.opponent == HUMAN if args.speed is None else args.speed)


def without_scheme(url: str) -> str:
    """So that the person's address is the one link that a terminal offers to open."""
    return url.partition("://")[2]
