"""Read labelled photographs, and count the cards found, missed and made up."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.output import print_json, print_table
from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.experiments.card_photographs import Reading, Tally, load_labels, tally
from baxter_poker.holdem.cards import format_cards
from baxter_poker.vision.images import load_image, save_image
from baxter_poker.vision.networks import MODELS
from baxter_poker.vision.overlay import draw_overlay
from baxter_poker.vision.reader import NetworkReader


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("labels", type=Path, help="a CSV file: file, cards, source, scene")
    parser.add_argument("--source", action="append", metavar="NAME", help="only this; may repeat")
    parser.add_argument("--failures", type=Path, metavar="DIR", help="draw each failure there")
    parser.add_argument("--models", type=Path, default=MODELS, metavar="DIR", help="other networks")


def run(args: argparse.Namespace) -> None:
    photographs = load_labels(args.labels)
    if not photographs:
        raise InputError(f"{args.labels} lists no photograph; add a row for each")
    sources = sorted({photograph.source for photograph in photographs})
    for source in args.source or ():
        if source not in sources:
            raise UnknownNameError("source", source, sources)
    reader = NetworkReader(chips=False, thorough=True, models=args.models)
    readings = [
        Reading(photograph, reader.read(load_image(photograph.path)))
        for photograph in photographs
        if photograph.source in (args.source or sources)
    ]
    failures = [reading for reading in readings if reading.wrong or reading.missed]
    for photograph, sighting in failures if args.failures else ():
        overlay = draw_overlay(load_image(photograph.path), sighting)
        save_image(args.failures / f"{photograph.path.stem}-read.png", overlay)
    _report(tally(readings), failures, args.json)


def _report(rows: list[Tally], failures: list[Reading], as_json: bool) -> None:
    faults = [
        {
            "file": str(f.photograph.path),
            "wrong": format_cards(f.wrong),
            "missed": format_cards(f.missed),
        }
        for f in failures
    ]
    if as_json:
        shares = [
            {**row._asdict(), "precision": row.precision, "recall": row.recall} for row in rows
        ]
        print_json({"rows": shares, "failures": faults})
        return
    print_table(("", "images", "cards", "found", "wrong", "precision", "recall"), map(_cells, rows))
    for fault in faults:
        print(f"{fault['file']}: wrong {fault['wrong'] or '-'}, missed {fault['missed'] or '-'}")


def _cells(row: Tally) -> list[str]:
    shares = ("" if share is None else f"{share:.1%}" for share in (row.precision, row.recall))
    return [f"{row.source}, {row.scene}", *map(str, row[2:]), *shares]
