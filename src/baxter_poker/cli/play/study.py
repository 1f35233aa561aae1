"""What `--study` and `--participant` add to any kind of game."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable

from baxter_poker.cli.output import say
from baxter_poker.errors import InputError, PokerError
from baxter_poker.play.report import report_without_truth
from baxter_poker.policies.registry import DEFAULT_POLICY
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.sim.settings import HUMAN, TRUTH_FILE
from baxter_poker.study.design import Dealing
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster, is_erased, read_enrolment
from baxter_poker.study.venue import Venue
from baxter_poker.table.layout import Table
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.study import robot_venue


def enrol(
    args: argparse.Namespace, settings: Settings, table: Table, has_robot: bool
) -> tuple[Settings, Path]:
    """The study's settings, and the participant's folder."""
    _refuse_what_a_study_decides(args)
    no_robot = Venue(table, real_cards=args.camera is not None)
    venue = robot_venue(table, settings) if has_robot else no_robot
    protocol = load_study(args.study, venue)
    simulated = "" if args.opponent == HUMAN else f"policy {args.opponent}"
    roster = Roster(protocol.study.name, args.log)
    folder = roster.enrol(protocol, args.participant, str(venue), simulated)
    enrolment = read_enrolment(folder)
    study = enrolment.protocol.study
    if (folder / JOURNAL_FILE).exists():
        say(f"{args.participant} goes on from where they stopped.")
    (folder / TRUTH_FILE).unlink(missing_ok=True)  # of a simulator that is gone
    if enrolment.protocol != protocol:
        say(f"{args.study} has changed, and {args.participant} keeps it as it was when they began.")
    has_real_cards = any(venue.for_block(block).real_cards for block in study.blocks)
    if study.deals is not Dealing.FRESH and has_real_cards:
        say(f"Real cards are shuffled, so their deals cannot be {study.deals.value}.")
    path = str(args.study.absolute())
    return replace(settings, game=study.game, study=path, participant=args.participant), folder


def take_through(play: Callable[[], None], folder: Path) -> None:
    """A game that ends with an erasure leaves no journal or log to say that all went well."""
    try:
        play()
    except (PokerError, OSError) as error:
        if is_erased(folder):
            return
        events = read_journal(folder / JOURNAL_FILE)
        last = [{}, *(event for event in events if event["event"] in ("halted", "resumed"))][-1]
        raise PokerError(f"{last.get('reason', error)}; the same command goes on") from None
    finally:
        if is_erased(folder):
            Roster("", folder.parent).finish_erasing()


def outcome(result: Callable[[], dict[str, Any]], folder: Path) -> dict[str, Any]:
    if is_erased(folder):
        nothing = {**report_without_truth(folder), "history": None}
        return {**nothing, "participant": folder.name, "status": "erased"}
    figures = result() if _simulator_saw_it_all(folder) else report_without_truth(folder)
    return {**figures, "participant": folder.name, "status": read_enrolment(folder).status.value}


def _simulator_saw_it_all(folder: Path) -> bool:
    """It has no truth of hands on the screen, nor of those before it was started."""
    return not any(
        event.get("embodiment") == "screen"
        or (event["event"] == "order" and event["value"]["kind"] == "lay_again")
        for event in read_journal(folder / JOURNAL_FILE)
    )


def _refuse_what_a_study_decides(args: argparse.Namespace) -> None:
    if not (args.study and args.participant):
        raise InputError("--study and --participant go together; give both")
    given = {
        "--policy": args.policy != DEFAULT_POLICY,
        "--game": args.game != Settings.game,
        "--hands": args.hands,
        "--people": args.people > 1,
        "--profile": args.profile,
        "--pseudonym": args.pseudonym,
    }
    if option := next(filter(given.get, given), None):
        raise InputError(f"{option} does not go with --study, whose file decides; leave it out")
