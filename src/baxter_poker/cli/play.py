"""Play Hold'em against a simulated Baxter, in a browser or with a policy in your seat."""

from __future__ import annotations

import argparse
import secrets
import time
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from baxter_poker.cli.options import add_game, add_number, add_robot, add_room, add_seed, add_table
from baxter_poker.cli.output import print_json, say
from baxter_poker.display.voice import find_speech_program
from baxter_poker.errors import InputError, PokerError
from baxter_poker.holdem.betting import Game
from baxter_poker.play.lockstep import Lockstep
from baxter_poker.play.report import Report, ending, report
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.policies.registry import DEFAULT_POLICY
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE, log_folder
from baxter_poker.robot.planning.postures import UnreachableError
from baxter_poker.ros.launching.launcher import LOOPBACK, launch, ros_available
from baxter_poker.sim.audit import TRUTH_FILE
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.sim.settings import FAULTS, HUMAN, MISHAPS, WORLDS, SimSettings
from baxter_poker.sim.simulation import Simulation
from baxter_poker.sim.world.gazebo.server import find_gazebo
from baxter_poker.table.layout import Table
from baxter_poker.table.loading import load_table
from baxter_poker.web.server import PageServer
from baxter_poker.wiring.arm import verify_playable
from baxter_poker.wiring.settings import Dealer, Settings

USUAL_PORT = 8765
_UNATTENDED_HANDS = 5
_INTERRUPTED = 130


class _Plan(NamedTuple):
    table: Table
    game: Settings
    simulation: SimSettings
    host: str
    port: int
    folder: Path


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--sim", choices=WORLDS, default=WORLDS[0], help="default: %(default)s")
    add("--policy", default=DEFAULT_POLICY, metavar="P", help="Baxter's; default: %(default)s")
    add("--opponent", default=HUMAN, metavar="P", help="a policy to play in your seat")
    add("--dealer", choices=[dealer.value for dealer in Dealer], default=HUMAN, help="who deals")
    add(
        "--no-screen",
        action="store_true",
        help="read your play from the table, as a dealing Baxter does",
    )
    add_game(parser)
    about = f"default: until you stop, or {_UNATTENDED_HANDS} against a policy"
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
    add_table(parser)
    add("--host", default=LOOPBACK, help="where the page listens; default: %(default)s")
    about = f"default: {USUAL_PORT}, or any if that is busy"
    add_number(parser, "--port", about, least=0, most=65535)
    add("--profile", default="", metavar="NAME", help="remember your play under this name")
    add("--pseudonym", default="", metavar="ID", help="what the records call you")
    add("--log", default="", metavar="DIR", help="for the journal and the hand history")
    about = "times real time, 0 for flat out; default: 1, or 0 against a policy"
    add_number(parser, "--speed", about, least=0)
    add("--speech", action="store_true", help="say aloud what the LCD says, with espeak-ng")
    add("--no-ros", action="store_true", help="run the same parts in one process")


def run(args: argparse.Namespace) -> int:
    started, plan = time.monotonic(), _plan(args)
    over_ros = not args.no_ros and ros_available()
    if not over_ros and not args.no_ros:
        say("ROS was not found, so the game runs in one process.")
    status = 0
    try:
        if over_ros:
            _play_over_ros(plan, args.table)
        else:
            _play_in_process(plan)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except PokerError as error:
        if not (plan.folder / JOURNAL_FILE).exists():
            raise
        end = ending(plan.folder)
        reason = end["reason"] if end and end["failed"] else error
        raise PokerError(f"the game stopped: {reason}; its log is in {plan.folder}") from None
    _print(report(plan.folder), time.monotonic() - started, over_ros, args.json)
    return status


def _plan(args: argparse.Namespace) -> _Plan:
    """Check all that can be checked before anything starts."""
    attended = args.opponent == HUMAN
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    hands = args.hands or (0 if attended else _UNATTENDED_HANDS)
    people = args.profile, args.pseudonym, args.speech, Dealer(args.dealer), args.no_screen
    game = Settings(args.policy, Game(args.game), hands, seed, *people)
    speed = float(attended) if args.speed is None else args.speed
    simulation = SimSettings(
        args.sim,
        args.opponent,
        tuple(args.fault),
        speed,
        False,
        args.arm_error,
        args.robot,
        room=args.room,
    )
    if args.sim == "gazebo":
        find_gazebo()
    if args.speech:
        find_speech_program()
    table = load_table(args.table)
    try:
        verify_playable(to_urdf(baxter_links(table.arms)), table, game)
    except UnreachableError as error:
        raise InputError(f"{args.table}: {error}") from None
    PolicyPlayer(game.game, game.rng("check"), game.profile).seat(game.policy)
    if not attended:
        PolicyPlayer(game.game, game.rng("check")).seat(args.opponent)
    port = _claim_port(args.host, args.port)
    folder = log_folder(args.log, JOURNAL_FILE, HISTORY_FILE, TRUTH_FILE)
    return _Plan(table, game, simulation, args.host, port, folder)


def _claim_port(host: str, port: int | None) -> int:
    if port is None:
        with suppress(InputError):
            return _claim_port(host, USUAL_PORT)
    with PageServer(host, port or 0, lambda _: None) as page:
        return urlsplit(page.url).port or 0


def _play_in_process(plan: _Plan) -> None:
    simulation = Simulation(plan.table, plan.game, plan.simulation, plan.folder)
    answer, order = simulation.person.answers.append, simulation.faults.orders.append
    with closing(simulation), PageServer(plan.host, plan.port, answer, on_order=order) as page:
        _announce(plan, page.url, page.operator_url)
        Lockstep(simulation, plan.table, page, plan.game.speech).play(plan.game, plan.folder)


def _play_over_ros(plan: _Plan, table_file: Path | None) -> None:
    arguments = {
        **asdict(plan.game),
        "game": plan.game.game.value,
        "dealer": plan.game.dealer.value,
        "table": table_file and table_file.absolute(),
        "log": plan.folder,
        "cwd": Path.cwd(),
        "private_master": True,
        "host": plan.host,
        "port": plan.port,
        "world": plan.simulation.world,
        "opponent": plan.simulation.opponent,
        "faults": ",".join(plan.simulation.faults),
        "speed": plan.simulation.speed,
        "tip_error": plan.simulation.tip_error,
        "robot": plan.simulation.robot,
        "room": plan.simulation.room,
    }
    say("Starting the ROS graph...")
    with launch("sim.launch", arguments, plan.folder / "ros") as graph:
        say(f"Its master is at {_without_scheme(graph.master_uri)}")
        while not graph.wait(0.2):
            if links := graph.parameter("/poker/links"):
                _announce(plan, links["person"], links["operator"])
                break
        graph.wait()
    if ending(plan.folder) is None:
        raise PokerError("a node was shut down")


def _announce(plan: _Plan, url: str, operator_url: str) -> None:
    verb = "Play" if plan.simulation.opponent == HUMAN else "Watch"
    say(f"The operator's page, which shows Baxter's cards: {_without_scheme(operator_url)}")
    say(f"Ctrl-C ends the game. {verb} at {url}")


def _without_scheme(url: str) -> str:
    """So that the person's address is the one link that a terminal offers to open."""
    return url.partition("://")[2]


def _print(result: Report, wall_seconds: float, over_ros: bool, as_json: bool) -> None:
    if as_json:
        print_json({**result._asdict(), "wall_seconds": round(wall_seconds, 2), "ros": over_ros})
        return
    chips = "conserved" if result.chips_conserved else "NOT conserved"
    print(
        f"Hands: {result.hands}. Misreads: {result.misreads}. "
        f"Requests for help: {result.help_requests}. Chips {chips}.\n"
        f"History: {result.history}"
    )
