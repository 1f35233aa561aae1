"""Turn any number of games into tidy tables, with a codebook that explains each column."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.output import print_json, warn
from baxter_poker.export.tables import CODEBOOK_FILE, export


def configure(parser: argparse.ArgumentParser) -> None:
    about = "of a game or a study, or one that has such folders under it"
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER", help=about)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the tables")


def run(args: argparse.Namespace) -> None:
    print_counts(export(args.folders, args.out, warn), args.out, args.json)


def print_counts(counts: dict[str, int], out: Path, as_json: bool) -> None:
    if as_json:
        print_json(counts)
        return
    print(" ".join(f"{name.capitalize()}: {count:,}." for name, count in counts.items()))
    print(f"The tables are in {out}, and {CODEBOOK_FILE} explains their columns.")
