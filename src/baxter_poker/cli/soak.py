"""Play many simulated hands under random faults, and check every payout against the table."""

from __future__ import annotations

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from baxter_poker.cli.options import add_robot, add_seed, whole_number
from baxter_poker.cli.output import print_figures, print_json
from baxter_poker.cli.progress import with_progress
from baxter_poker.errors import InputError
from baxter_poker.experiments.soak import passes, plan, run_trial, summarise
from baxter_poker.files import user_data_folder
from baxter_poker.records.folders import dated_folder
from baxter_poker.ros.launching.launcher import ros_available
from baxter_poker.wiring.settings import Dealer


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--hands", type=whole_number(1), default=100, metavar="N", help="default: 100")
    add("--over-ros", type=whole_number(0), default=10, metavar="N", help="of those; default: 10")
    add("--per-game", type=whole_number(1), default=10, metavar="N", help="hands for each seed")
    add_seed(parser, default=1)
    add("--dealer", choices=[dealer.value for dealer in Dealer], default="human", help="who deals")
    add("--opponent", default="random", metavar="P", help="default: %(default)s")
    add("--fault", action="append", metavar="NAME", help="as for `play`; default: random")
    add_robot(parser)
    add("--jobs", type=whole_number(1), default=1, metavar="N", help="games at a time")
    add("--log", type=Path, metavar="DIR", help="games that it holds already are not played again")


def run(args: argparse.Namespace) -> int:
    if args.over_ros > args.hands:
        raise InputError(f"--over-ros {args.over_ros} is more than --hands {args.hands}; lower it")
    if args.over_ros and not ros_available():
        raise InputError("ROS was not found; start this with ./run, or pass --over-ros 0")
    options = ["--dealer", args.dealer, "--opponent", args.opponent, "--robot", args.robot]
    if args.arm_error is not None:
        options += ["--arm-error", f"{1000 * args.arm_error:.0f}"]
    options += [f"--fault={name}" for name in args.fault or ["random"]]
    trials = plan(args.hands, args.over_ros, args.per_game, args.seed, tuple(options))
    folder = args.log or dated_folder(user_data_folder() / "soak")
    with ThreadPoolExecutor(args.jobs) as games:
        results = games.map(partial(run_trial, folder=folder), trials)
        summary = summarise(list(with_progress(results, "games", len(trials))))
    (print_json if args.json else print_figures)(summary)
    return int(not passes(summary))
