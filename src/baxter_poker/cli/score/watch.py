"""Count the hand watch's misses and false stops, on simulated frames with the other arm moving."""

from __future__ import annotations

import argparse
import sys

import numpy as np

from baxter_poker.cli.options import add_count, add_seed, add_table
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.experiments.watch.trials import Trial, run_trials, tally
from baxter_poker.table.loading import load_table

_PROGRESS_EVERY = 500


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--errands", 56, "about 40 frames each")
    add_table(parser)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    trials: list[Trial] = []
    for trial in run_trials(load_table(args.table), args.errands, np.random.default_rng(args.seed)):
        trials.append(trial)
        if len(trials) % _PROGRESS_EVERY == 0:
            print(f"errand {trial.errand + 1} of {args.errands}", file=sys.stderr)
    rows = tally(trials)
    if args.json:
        print_json({"rows": [row._asdict() for row in rows]})
    else:
        header = ("hand", "frames", "halted by the arm's camera", "by an extra camera")
        print_table(header, ([str(cell) for cell in row] for row in rows))
