"""Play Hold'em against Baxter, in a browser or with a policy in your seat."""

from __future__ import annotations

import argparse
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from baxter_poker.cli.options import (
    add_game,
    add_number,
    add_people,
    add_robot,
    add_room,
    add_seed,
    add_table,
)
from baxter_poker.cli.output import print_json
from baxter_poker.cli.play.plan import UNATTENDED_HANDS, Plan
from baxter_poker.cli.play.port import USUAL_PORT, chosen_port
from baxter_poker.errors import InputError, PokerError
from baxter_poker.interrupts import plain_interrupts
from baxter_poker.play.report import ending
from baxter_poker.policies.registry import DEFAULT_POLICY
from baxter_poker.records.folders import occupied
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.ros.launching.launcher import LOOPBACK
from baxter_poker.sim.settings import FAULTS, HUMAN, MISHAPS, WORLDS
from baxter_poker.wiring.settings import ChipKind, Dealer

_NO_ROBOT = "none"
_INTERRUPTED = 130


class _Game(Protocol):
    plan: Plan
    over_ros: bool

    def play(self) -> None: ...
    def result(self) -> dict[str, Any]: ...


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = f"the simulator, or {_NO_ROBOT} for no robot; default: %(default)s"
    add("--sim", choices=(*WORLDS, _NO_ROBOT), default=WORLDS[0], help=about)
    about = "with --sim none, real cards: a webcam's number, a video file or a ROS topic"
    add("--camera", metavar="N|FILE|TOPIC", help=about)
    add("--policy", default=DEFAULT_POLICY, metavar="P", help="Baxter's; default: %(default)s")
    add("--opponent", default=HUMAN, metavar="P", help="a policy for every person's seat")
    add_people(parser)
    add("--dealer", choices=[dealer.value for dealer in Dealer], default=HUMAN, help="who deals")
    about = "virtual ones exist only on the screens; default: real, where there is a robot"
    add("--chips", choices=[kind.value for kind in ChipKind], help=about)
    add(
        "--no-screen",
        action="store_true",
        help="read your play from the table, as a dealing Baxter does",
    )
    add_game(parser)
    about = f"default: until you stop, or {UNATTENDED_HANDS} against a policy"
    add_number(parser, "--hands", about)
    add_seed(parser, default=None)
    add(
        "--fault",
        action="append",
        default=[],
        metavar="NAME",
        help=f"inject any of {', '.join(FAULTS)}; NAME=RATE for {', '.join(MISHAPS)}",
    )
    add_robot(parser)
    add_room(parser)
    parser.set_defaults(robot=None, room=None)  # to tell whether they were asked for
    add_table(parser)
    add("--host", default=LOOPBACK, help="where the page listens; default: %(default)s")
    about = f"default: {USUAL_PORT}, or any if that is busy"
    add_number(parser, "--port", about, least=0, most=65535)
    about = "remember your play under this name; for several people, give it for each in turn"
    add("--profile", action="append", default=[], metavar="NAME", help=about)
    add("--pseudonym", default="", metavar="ID", help="what the records call you")
    add("--study", type=Path, metavar="FILE", help="take one participant through this study")
    add("--participant", default="", metavar="ID", help="theirs; give it again to go on")
    add("--log", default="", metavar="DIR", help="for the journal and the hand history")
    about = "times real time, 0 for flat out; default: 1, or 0 against a policy"
    add_number(parser, "--speed", about, least=0)
    add("--speech", action="store_true", help="say aloud what the LCD says, with espeak-ng")
    add("--no-ros", action="store_true", help="run the same parts in one process")


def run(args: argparse.Namespace) -> int:
    with chosen_port(args.host, args.port) as args.port:
        return _play(args)


def _play(args: argparse.Namespace) -> int:
    started, game = time.monotonic(), _prepare(args)
    status, folder = 0, game.plan.folder
    play, figures = game.play, game.result
    if args.study:
        from baxter_poker.cli.play.study import outcome, take_through

        play, figures = partial(take_through, play, folder), partial(outcome, figures, folder)
    try:
        # Over ROS, the game node occupies the folder.
        with plain_interrupts(), nullcontext() if game.over_ros else occupied(folder):
            play()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except PokerError as error:
        if not any(read_journal(folder / JOURNAL_FILE)):
            raise
        end = ending(folder)
        reason = end["reason"] if end and end["failed"] else error
        kind = InputError if isinstance(error, InputError) and args.camera else PokerError
        raise kind(f"the game stopped: {reason}; its log is in {folder}") from None
    result, seconds = figures(), round(time.monotonic() - started, 2)
    if args.json:
        print_json({**result, "wall_seconds": seconds, "ros": game.over_ros})
    else:
        print(_in_words(result))
    return status


def _prepare(args: argparse.Namespace) -> _Game:
    """Only the kind that is asked for is imported, since the robot's takes seconds."""
    args.chips = args.chips or (ChipKind.VIRTUAL if args.sim == _NO_ROBOT else ChipKind.REAL)
    if args.sim == _NO_ROBOT:
        from baxter_poker.cli.play.no_robot import NoRobotGame

        return NoRobotGame(args)
    if args.camera is not None:
        raise InputError("--camera is for a game with no robot; add --sim none")
    from baxter_poker.cli.play.simulated import SimulatedGame

    return SimulatedGame(args)


def _in_words(result: dict[str, Any]) -> str:
    if result.get("status") == "erased":
        return f"Nothing is kept of {result['participant']}."
    score = ""
    if result["chips_conserved"] is not None:
        chips = "conserved" if result["chips_conserved"] else "NOT conserved"
        score = " Misreads: {misreads}. Requests for help: {help_requests}.".format(**result)
        score += f" Chips {chips}."
    if "status" in result:
        score += " Participant {participant}: {status}.".format(**result)
    return f"Hands: {result['hands']}.{score}\nHistory: {result['history']}"
