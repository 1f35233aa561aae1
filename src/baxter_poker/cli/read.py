"""Read the cards and chips in pictures."""

from __future__ import annotations

import argparse
import os
import sys
import time
from copy import deepcopy
from pathlib import Path

from baxter_poker.cli.camera import print_cards_shown
from baxter_poker.cli.options import add_table
from baxter_poker.cli.output import print_json, warn
from baxter_poker.errors import InputError
from baxter_poker.interfaces.observations import Watch
from baxter_poker.perception.hand_watch import FixedWatch
from baxter_poker.table.loading import load_table
from baxter_poker.vision.images import MAX_PIXELS, load_image, pictures_in, save_image
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.palette import load_palette, palette_path, save_palette
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Point, Sighting

_BLIND = "a hand could be missed: the line is too dark, bright or patterned, or out of the picture"


def configure(parser: argparse.ArgumentParser) -> None:
    limit = f"JPEG or PNG, of up to {MAX_PIXELS // 10**6} megapixels, or a folder of them"
    parser.add_argument("images", nargs="*", metavar="IMAGE", help=limit)
    parser.add_argument(
        "--colours",
        type=_colours,
        default=(),
        metavar="white,red,...",
        help="the chips that are on the table; any other is counted as `other`",
    )
    about = "watch this line for a hand: its ends in pixels, then on round the person's zone"
    parser.add_argument("--region", metavar='"X,Y X,Y X,Y X,Y"', help=about)
    add_table(parser)
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--camera", metavar="N|FILE", help="live: a webcam, a video or a ROS topic")
    task.add_argument(
        "--overlay", type=Path, metavar="DIR", help="write each picture there, with what was found"
    )
    task.add_argument(
        "--teach", metavar="COLOUR", help="learn this name for the chips in the pictures"
    )


def run(args: argparse.Namespace) -> int:
    if bool(args.images) == (args.camera is not None):
        raise InputError("give either pictures or --camera; see `baxter-poker read --help`")
    if args.region is not None and (args.camera, args.teach) != (None, None):
        raise InputError("--region judges pictures; leave out --camera and --teach")
    watch = None if args.region is None else FixedWatch(args.region, load_table(args.table))
    if args.camera is not None:
        print_cards_shown(args.camera, args.json)
        return 0
    reader = NetworkReader(thorough=True, colours=args.colours)
    if args.teach is not None:
        _teach(reader, args.teach.strip().lower(), _files(args.images), args.json)
        return 0
    status = 0
    for name in _files(args.images):
        try:
            _read(reader, deepcopy(watch), name, args.overlay, args.json)
        except InputError as error:
            warn(error)
            status = 2
    return status


def _colours(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()]
    if not names:
        raise argparse.ArgumentTypeError("name some, such as white,red,blue")
    return names


def _files(names: list[str]) -> list[str]:
    """Listed before any is read, so that overlays written into a folder are not read in turn."""
    return [
        str(file)
        for name in names
        for file in (pictures_in(Path(name)) if os.path.isdir(name) else [name])
    ]


def _read(
    reader: NetworkReader, watch: FixedWatch | None, name: str, overlays: Path | None, as_json: bool
) -> None:
    image = load_image(Path(name))
    start = time.perf_counter()
    sighting = reader.read(image)
    ms = round(1000 * (time.perf_counter() - start), 1)
    verdict = watch.judge(image) if watch else None
    if as_json:
        line = {"hand_over_line": verdict.hand, "blind": verdict.blind} if verdict else {}
        print_json({"file": name, **_as_json(sighting), **line, "ms": ms})
    else:
        print(f"{name.encode(errors='replace').decode()}: {_as_words(sighting, verdict)}")
    sys.stdout.flush()
    if overlays:
        image = watch.drawn_on(image, verdict) if watch and verdict else image
        save_image(_free_name(overlays, Path(name).stem), draw_overlay(image, sighting))


def _free_name(folder: Path, stem: str) -> Path:
    """Never an existing file's, which may be one of the user's photographs."""
    path, number = folder / f"{stem}-read.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-read-{number}.jpg"
    return path


def _as_json(sighting: Sighting) -> dict[str, object]:
    def placed(confidence: float, centre: Point, outline: tuple[Point, ...]) -> dict[str, object]:
        middle, *corners = ([round(x), round(y)] for x, y in (centre, *outline))
        return {"confidence": round(confidence, 4), "centre": middle, "outline": corners}

    return {
        "cards": [{"card": str(seen.card), **placed(*seen[1:])} for seen in sighting.cards],
        "backs": [placed(*back) for back in sighting.backs],
        "chips": sighting.chip_counts,
    }


def _as_words(sighting: Sighting, verdict: Watch | None) -> str:
    parts = [", ".join(f"{s.card} ({s.confidence:.2f})" for s in sighting.cards) or "no cards"]
    if sighting.backs:
        parts.append(f"{len(sighting.backs)} face down")
    if sighting.chips:
        parts.append("chips: " + ", ".join(f"{n} {c}" for c, n in sighting.chip_counts.items()))
    if verdict:
        clear = _BLIND if verdict.blind else "no hand over the line"
        parts.append("a hand is over the line" if verdict.hand else clear)
    return "; ".join(parts)


def _teach(reader: NetworkReader, colour: str, names: list[str], as_json: bool) -> None:
    if not colour:
        raise InputError("--teach was given no name; give one such as yellow")
    path = palette_path()
    palette, chips = load_palette(path), 0
    for name in names:
        shades = reader.chip_shades(load_image(Path(name)))
        if not shades:
            raise InputError(
                f"no chip was found in {name}; photograph a few from above, lying flat"
            )
        palette.teach(colour, shades)
        chips += len(shades)
    save_palette(path, palette)
    if as_json:
        print_json({"colour": colour, "chips": chips, "palette": str(path)})
    else:
        print(f"Learned {colour} from {chips} chip{'s' * (chips > 1)}. It is kept in {path}.")
