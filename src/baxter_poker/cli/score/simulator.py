"""Read held cards, boards and showdowns through the simulator's cameras, in varied light."""

from __future__ import annotations

import argparse

from baxter_poker.cli.options import add_seed, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.experiments.simulator_reads import score_reads
from baxter_poker.table.loading import load_table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reads", type=whole_number(1), default=2000, metavar="N")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    score = score_reads(load_table(), args.reads, args.seed)
    if args.json:
        print_json(score._asdict())
        return
    print(
        f"Of {score.reads} reads of {score.cards} cards, {score.wrong} were accepted with a wrong"
        f" card, and {score.second_looks / score.reads:.1%} need a second look."
    )
    for doubt, count in score.doubts.items():
        print(f"{count}: {doubt}")
