"""Train the reader of cards and chips on drawn scenes. Run again, it goes on where it stopped."""

from __future__ import annotations

import argparse
import math
import time
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Callable

from baxter_poker.cli.options import add_seed, whole_number
from baxter_poker.cli.output import print_json, say
from baxter_poker.errors import InputError
from baxter_poker.experiments.card_photographs import load_labels
from baxter_poker.files import read_bytes, write_atomically
from baxter_poker.training.vision.artwork import Artwork, load_artwork
from baxter_poker.training.vision.photographs import (
    Annotated,
    Annotator,
    chip_scene_maker,
    scene_maker,
)
from baxter_poker.training.vision.scenes import Scene
from baxter_poker.vision.images import load_image
from baxter_poker.vision.networks import MODELS

Maker = Callable[[int], Scene]

_CHIP_SCENES = 0.72
"""For each scene that the other networks get."""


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
    parser.add_argument(
        "--chips-only", action="store_true", help="take the three networks for cards as shipped"
    )
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    if not all(map(find_spec, ("torch", "onnx", "resvg_py"))):
        raise InputError("training needs more packages; pip install 'baxter_poker[train]'")
    from baxter_poker.training.vision.pipeline import Terms, train_cards, train_chips

    start = time.monotonic()

    def out_of_time() -> bool:
        return bool(args.minutes) and time.monotonic() - start > 60 * args.minutes

    def lazily(set_up: Callable[[Artwork, Path | None, int], Maker]) -> Maker:
        """Setting up is slow, and is not needed once all is drawn."""
        maker = lru_cache(lambda: set_up(load_artwork(args.artwork), args.photographs, args.seed))
        return lambda number: maker()(number)

    terms = Terms(args.out, args.effort / 100, args.seed, out_of_time)
    if args.chips_only:
        _copy_shipped(args.out)
    finished = args.chips_only or train_cards(args.scenes, lazily(_card_scenes), terms)
    if finished:
        finished = train_chips(math.ceil(args.scenes * _CHIP_SCENES), lazily(_chip_scenes), terms)
    if args.json:
        print_json({"finished": finished, "out": str(args.out)})
    elif finished:
        print(f"Trained. Try it with `score cards LABELS --models {args.out}`.")
    else:
        print("Stopped for time. The same command goes on from here.")


def _copy_shipped(folder: Path) -> None:
    """Never over a network that was trained there."""
    for name in ("finder.onnx", "index.onnx", "piece.onnx"):
        if not (folder / name).exists():
            write_atomically(folder / name, read_bytes(MODELS / name, 10**8))


def _card_scenes(art: Artwork, labels: Path | None, seed: int) -> Maker:
    return scene_maker(art, _annotated(labels) if labels else [], seed)


def _chip_scenes(art: Artwork, labels: Path | None, seed: int) -> Maker:
    photographs = load_labels(labels) if labels else []
    return chip_scene_maker(art, [load_image(photo.path) for photo in photographs], seed)


def _annotated(labels: Path) -> list[Annotated]:
    annotator, photographs = Annotator(MODELS), []
    for photograph in load_labels(labels):
        annotated = annotator.annotate(load_image(photograph.path), photograph.cards)
        if annotated:
            photographs.append(annotated)
        else:
            say(f"Left out {photograph.path}: not all its cards were found.")
    return photographs
