"""Go through a game's log: every action, reading, reason and intervention, with its time."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.options import whole_number
from baxter_poker.cli.output import print_json, warn
from baxter_poker.errors import InputError
from baxter_poker.files import write_atomically
from baxter_poker.records.event_table import read_rows, to_csv

_ROUTINE = ("done", "answer")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG", help="a log folder, or its journal.jsonl")
    parser.add_argument("--hand", type=whole_number(1), metavar="N", help="only this hand")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write every row to a spreadsheet")


def run(args: argparse.Namespace) -> None:
    rows = [row for row in read_rows(args.log, warn) if args.hand in (None, row.hand)]
    if not rows:
        raise InputError(
            f"{args.log} has no hand {args.hand}; leave out --hand to see those it has"
        )
    if args.csv:
        if args.csv.suffix.lower() != ".csv":
            raise InputError(f"will not write over {args.csv}; give a name that ends in .csv")
        write_atomically(args.csv, to_csv(rows))
    elif args.json:
        for row in rows:
            print_json(row._asdict())
    else:
        for row in rows:
            if row.event not in _ROUTINE:
                minutes, seconds = divmod(round(row.time), 60)
                print(f"{minutes:3}:{seconds:02}  {row.who:<8}  {row.event:<7}  {row.detail}")
