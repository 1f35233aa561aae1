"""Count the chips in drawn scenes, with designs and tables that training never shows."""

from __future__ import annotations

import argparse
from functools import reduce
from pathlib import Path
from random import Random
from typing import Sequence

from baxter_poker.cli.options import add_seed, whole_number
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.experiments.card_photographs import load_labels
from baxter_poker.experiments.chip_counts import (
    ChipScore,
    drawn_trials,
    photographed_trials,
    score_chips,
)
from baxter_poker.vision.networks import MODELS
from baxter_poker.vision.palette import Palette
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Image


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scenes", type=whole_number(1), default=500, metavar="N")
    parser.add_argument(
        "--photographs", type=Path, metavar="CSV", help="score these instead: file, cards, chips"
    )
    parser.add_argument("--models", type=Path, default=MODELS, metavar="DIR", help="other networks")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    reader = NetworkReader(thorough=True, palette=Palette(), models=args.models)

    def count(image: Image, colours: Sequence[str]) -> dict[str, int]:
        reader.colours = colours
        return reader.read(image).chip_counts

    if args.photographs:
        scores = score_chips(count, photographed_trials(load_labels(args.photographs)))
    else:
        scores = score_chips(count, drawn_trials(Random(args.seed), args.scenes))
    whole = reduce(ChipScore.plus, (s for s in scores.values() if s.chips), ChipScore())
    if args.json:
        kinds = {kind: score._asdict() for kind, score in scores.items()}
        accuracy = whole.exact / whole.scenes if whole.scenes else None
        print_json({**whole._asdict(), "accuracy": accuracy, "kinds": kinds})
    else:
        rows = ((kind, s) for kind, s in {**scores, "all with chips": whole}.items() if s.scenes)
        print_table(
            ("", "pictures", "exact", "right total", "share exact"),
            ([kind, *map(str, s[:3]), f"{s.exact / s.scenes:.1%}"] for kind, s in rows),
        )
