"""Run a study with simulated participants and no robot, and export its tables."""

from __future__ import annotations

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from baxter_poker.cli.export import print_counts
from baxter_poker.cli.options import add_count, add_number, add_table
from baxter_poker.cli.progress import with_progress
from baxter_poker.errors import InputError
from baxter_poker.export.tables import export
from baxter_poker.play.study import rehearse
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster
from baxter_poker.table.loading import load_table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for the tables")
    add_count(parser, "--participants", 24, most=10_000)
    add_number(parser, "--readers", "how many of them read tells; default: half", least=0)
    add_table(parser)


def run(args: argparse.Namespace) -> None:
    count, protocol, table = args.participants, load_study(args.file), load_table(args.table)
    readers = (count + 1) // 2 if args.readers is None else args.readers
    if readers > count:
        raise InputError(f"{readers} readers are more than the {count} participants; ask for fewer")
    # Their journals are kept apart, so that they can never pass for those of people.
    with TemporaryDirectory() as folder:
        roster = Roster(protocol.study.name, folder)
        for number in with_progress(range(1, count + 1), "participants", count):
            rehearse(protocol, roster, table, f"sim{number:03}", reads_tells=number <= readers)
        counts = export([roster.folder], args.out)
    print_counts(counts, args.out, args.json)
