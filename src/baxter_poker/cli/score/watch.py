"""Count the hand watch's misses and false stops, on simulated frames with the other arm moving."""

from __future__ import annotations

import argparse

import numpy as np

from baxter_poker.cli.options import add_count, add_room, add_seed, add_table
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import with_progress
from baxter_poker.experiments.watch.trials import run_trials, tally
from baxter_poker.table.loading import load_table


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--errands", 56, "about 40 frames each")
    add_room(parser)
    add_table(parser)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    table, rng = load_table(args.table), np.random.default_rng(args.seed)
    trials = run_trials(table, args.errands, rng, args.room == "drawn")
    rows = tally(list(with_progress(trials, "frames")))
    if args.json:
        print_json({"rows": [row._asdict() for row in rows]})
    else:
        header = ("hand", "frames", "halted by the arm's camera", "by an extra camera")
        print_table(header, ([str(cell) for cell in row] for row in rows))
