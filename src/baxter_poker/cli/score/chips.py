"""Count the chips in drawn scenes, with designs and tables that training never shows."""

from __future__ import annotations

import argparse
from pathlib import Path
from random import Random

from baxter_poker.cli.options import add_seed, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.experiments.chip_counts import score_chips
from baxter_poker.vision.networks import MODELS
from baxter_poker.vision.palette import Palette
from baxter_poker.vision.reader import NetworkReader


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scenes", type=whole_number(1), default=500, metavar="N")
    parser.add_argument("--models", type=Path, default=MODELS, metavar="DIR", help="other networks")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    reader = NetworkReader(palette=Palette(), models=args.models)
    score = score_chips(reader, Random(args.seed), args.scenes)
    accuracy = score.exact / score.scenes
    if args.json:
        print_json({**score._asdict(), "accuracy": accuracy})
    else:
        print(
            f"Every colour's count was right in {score.exact} of {score.scenes} scenes"
            f" ({accuracy:.1%}), and the total in {score.right_total}."
        )
