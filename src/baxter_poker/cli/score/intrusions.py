"""Reach over the line at random moments of simulated games, and time the arms' halts."""

from __future__ import annotations

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from baxter_poker.cli.options import add_count, add_people, add_seed
from baxter_poker.cli.output import print_figures, print_json, print_table
from baxter_poker.cli.progress import progress_bar
from baxter_poker.experiments.intrusions import play_games, tally

_OF_A_MISS = ("seed", "dealer", "seat", "time", "arm", "fingertips", "gap", "halted_after")


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--intrusions", 200, "half under each dealer, and from each seat in turn")
    add_people(parser)
    add_seed(parser, default=1)
    add_count(parser, "--jobs", 1, "games at a time", most=256)
    about = "games that it holds already are not played again"
    parser.add_argument("--log", type=Path, metavar="DIR", help=about)


def run(args: argparse.Namespace) -> int:
    with TemporaryDirectory() as scratch, progress_bar("intrusions", args.intrusions) as bar:
        folder = args.log or Path(scratch)
        games = play_games(args.intrusions, args.seed, folder, args.jobs, bar.update, args.people)
    summary = tally(games)
    misses = summary["misses"]
    if args.json:
        print_json(summary)
    else:
        print_figures({**summary, "misses": len(misses)})
        if misses:
            print_table(_OF_A_MISS, ([str(miss[key]) for key in _OF_A_MISS] for miss in misses))
    return int(bool(misses) or not summary["near_a_moving_arm"])
