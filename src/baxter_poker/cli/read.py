"""Read the cards and chips in pictures."""

from __future__ import annotations

import argparse
import os
import sys
import time
from pathlib import Path

from baxter_poker.cli.camera import print_cards_shown
from baxter_poker.cli.output import print_json, say
from baxter_poker.errors import InputError
from baxter_poker.vision.images import MAX_PIXELS, load_image, pictures_in, save_image
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.palette import load_palette, palette_path, save_palette
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import Point, Sighting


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
            _read(reader, name, args.overlay, args.json)
        except InputError as error:
            say(f"baxter-poker: {error}")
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


def _read(reader: NetworkReader, name: str, overlays: Path | None, as_json: bool) -> None:
    image = load_image(Path(name))
    start = time.perf_counter()
    sighting = reader.read(image)
    ms = round(1000 * (time.perf_counter() - start), 1)
    if as_json:
        print_json({"file": name, **_as_json(sighting), "ms": ms})
    else:
        print(f"{name.encode(errors='replace').decode()}: {_as_words(sighting)}")
    sys.stdout.flush()
    if overlays:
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


def _as_words(sighting: Sighting) -> str:
    parts = [", ".join(f"{s.card} ({s.confidence:.2f})" for s in sighting.cards) or "no cards"]
    if sighting.backs:
        parts.append(f"{len(sighting.backs)} face down")
    if sighting.chips:
        parts.append("chips: " + ", ".join(f"{n} {c}" for c, n in sighting.chip_counts.items()))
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
