"""Play a hand on each of many drawn robots, calibrated and not, and count what goes wrong."""

from __future__ import annotations

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from baxter_poker.cli.options import add_count, add_seed
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import with_progress
from baxter_poker.errors import InputError
from baxter_poker.experiments.robots import fleet, passes, tally, try_out


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--calibrated", 50, "robots; Baxter deals on every fifth", least=0, most=1000)
    add_count(parser, "--uncalibrated", 20, "further robots, likewise", least=0, most=1000)
    add_seed(parser, default=1)
    add_count(parser, "--jobs", 1, "robots at a time", most=256)
    about = "robots that it holds already are not tried again"
    parser.add_argument("--log", type=Path, metavar="DIR", help=about)


def run(args: argparse.Namespace) -> int:
    if not (entrants := fleet(args.calibrated, args.uncalibrated, args.seed)):
        raise InputError("there is no robot to try; raise --calibrated or --uncalibrated")
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        tried = pool.map(partial(try_out, folder=args.log or Path(scratch)), entrants)
        outcomes = list(with_progress(tried, "robots", len(entrants)))
    groups = {
        name: tally(group)
        for name, calibrated in (("calibrated", True), ("uncalibrated", False))
        if (group := [one for one in outcomes if one.entrant.calibrated == calibrated])
    }
    troubles = [{"seed": one.entrant.seed, "text": t} for one in outcomes for t in one.troubles]
    passed = all(passes(counts, name == "calibrated") for name, counts in groups.items())
    if args.json:
        print_json({**groups, "troubles": troubles, "passed": passed})
    else:
        keys, columns = next(iter(groups.values())), groups.values()
        rows = ((key.replace("_", " "), *(str(counts[key]) for counts in columns)) for key in keys)
        print_table(("", *groups), rows)
        for trouble in troubles:
            print(f"Seed {trouble['seed']}: {trouble['text']}")
    return int(not passed)
