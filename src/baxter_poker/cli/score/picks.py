"""Count first-try picks in the simulator, at tables 3 cm and 3 degrees from their file."""

from __future__ import annotations

import argparse
from statistics import mean

from baxter_poker.cli.options import add_count, add_seed
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import with_progress
from baxter_poker.experiments.picks import Pick, trial
from baxter_poker.table.loading import load_layout


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--tables", 10, "each with its own robot and the next seed")
    add_count(parser, "--before", 3, "picks at each table before calibration", least=0)
    add_count(parser, "--after", 50, "and after it")
    add_count(parser, "--tip-error", 5, "the simulator's arm error, in mm", least=0, most=20)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    layout, seeds = load_layout(), range(args.seed, args.seed + args.tables)
    trials = [
        trial(layout, seed, args.before, args.after, args.tip_error / 1000)
        for seed in with_progress(seeds, "tables", args.tables)
    ]
    before = [pick for each in trials for pick in each.before]
    after = [pick for each in trials for pick in each.after]
    counts = {"before": _count(before), "after": _count(after)}
    errors = [1000 * pick.arm_error for pick in after]
    error = {"mean": round(mean(errors), 1), "most": round(max(errors), 1)}
    refused = sum(each.refused for each in trials)
    if args.json:
        print_json({**counts, "refused": refused, "arm_error_mm": error})
        return
    rows = ((name, *map(str, count.values())) for name, count in counts.items())
    print_table(("calibration", "picks", "at the first try", "seen by the camera"), rows)
    print(f"Calibrations refused: {refused} of {args.tables}.")
    print(f"The tips were {error['mean']} mm out on average, and {error['most']} mm at most.")


def _count(picks: list[Pick]) -> dict[str, int]:
    return {
        "picks": len(picks),
        "first_try": sum(pick.first_try for pick in picks),
        "seen": sum(pick.seen for pick in picks),
    }
