"""Train the reader of cards and chips on drawn scenes. Run again, it goes on where it stopped."""

from __future__ import annotations

import argparse
import sys
import time
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Callable

from baxter_poker.cli.options import add_seed, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.errors import InputError
from baxter_poker.experiments.card_photographs import load_labels
from baxter_poker.training.vision.artwork import load_artwork
from baxter_poker.training.vision.photographs import Annotated, Annotator, scene_maker
from baxter_poker.training.vision.scenes import Scene
from baxter_poker.vision.images import load_image
from baxter_poker.vision.networks import MODELS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("artwork", type=Path, help="the folder of fonts, courts and textures")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for all it makes")
    parser.add_argument(
        "--photographs", type=Path, metavar="CSV", help="also learn from these: file, cards"
    )
    parser.add_argument("--scenes", type=whole_number(1), default=25_000, metavar="N")
    parser.add_argument(
        "--effort", type=whole_number(1), default=100, metavar="PERCENT", help="of the usual steps"
    )
    parser.add_argument("--minutes", type=whole_number(1), metavar="N", help="stop after so long")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    if not all(map(find_spec, ("torch", "onnx", "resvg_py"))):
        raise InputError("training needs more packages; pip install 'baxter_poker[train]'")
    from baxter_poker.training.vision.pipeline import train

    start = time.monotonic()

    def out_of_time() -> bool:
        return bool(args.minutes) and time.monotonic() - start > 60 * args.minutes

    @lru_cache(maxsize=None)
    def maker() -> Callable[[int], Scene]:  # slow to set up, and not needed once all is drawn
        art = load_artwork(args.artwork)
        return scene_maker(art, _annotated(args.photographs) if args.photographs else [], args.seed)

    effort = args.effort / 100
    finished = train(args.out, args.scenes, lambda n: maker()(n), effort, args.seed, out_of_time)
    if args.json:
        print_json({"finished": finished, "out": str(args.out)})
    elif finished:
        print(f"Trained. Try it with `score cards LABELS --models {args.out}`.")
    else:
        print("Stopped for time. The same command goes on from here.")


def _annotated(labels: Path) -> list[Annotated]:
    annotator, photographs = Annotator(MODELS), []
    for photograph in load_labels(labels):
        annotated = annotator.annotate(load_image(photograph.path), photograph.cards)
        if annotated:
            photographs.append(annotated)
        else:
            print(f"Left out {photograph.path}: not all its cards were found.", file=sys.stderr)
    return photographs
