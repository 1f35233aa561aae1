"""Play a hand with no screen in each of many drawn rooms, and count what is misread or missed."""

from __future__ import annotations

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from baxter_poker.cli.options import add_count, add_seed
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import with_progress
from baxter_poker.experiments.rooms import count, entrants, passes, try_out


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--rooms", 70, "rooms; Baxter deals in every seventh", most=1000)
    add_seed(parser, default=1)
    add_count(parser, "--jobs", 1, "rooms at a time", most=256)
    about = "rooms that it holds already are not tried again"
    parser.add_argument("--log", type=Path, metavar="DIR", help=about)


def run(args: argparse.Namespace) -> int:
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        play = partial(try_out, folder=args.log or Path(scratch))
        tried = pool.map(play, entrants(args.rooms, args.seed))
        outcomes = list(with_progress(tried, "rooms", args.rooms))
    counts = count(outcomes)
    troubles = [{"seed": one.entrant.seed, "text": t} for one in outcomes for t in one.troubles]
    if args.json:
        print_json({**counts, "troubles": troubles, "passed": passes(counts)})
    else:
        print_table([key.replace("_", " ") for key in counts], [list(map(str, counts.values()))])
        for trouble in troubles:
            print(f"Seed {trouble['seed']}: {trouble['text']}")
    return int(not passes(counts))
