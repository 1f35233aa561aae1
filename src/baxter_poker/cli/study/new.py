"""Copy the example study, and a script that plots its result, into a folder."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.output import print_json
from baxter_poker.errors import InputError
from baxter_poker.files import write_atomically
from baxter_poker.study.loading import EXAMPLE


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")


def run(args: argparse.Namespace) -> None:
    copies = {args.folder / path.name: path for path in (EXAMPLE, EXAMPLE.with_name("plot.py"))}
    for copy in filter(Path.exists, copies):
        raise InputError(f"{copy} is there already; choose another folder")
    for copy, original in copies.items():
        write_atomically(copy, original.read_bytes())
    if args.json:
        print_json({"files": list(map(str, copies))})
    else:
        print(*copies, sep="\n")
