"""Delete all that is kept of a participant. Their place in the orders goes to the next one."""

from __future__ import annotations

import argparse

from baxter_poker.cli.options import add_study_file
from baxter_poker.cli.output import print_json
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster


def configure(parser: argparse.ArgumentParser) -> None:
    add_study_file(parser)
    parser.add_argument("--participant", required=True, metavar="ID")


def run(args: argparse.Namespace) -> None:
    Roster(load_study(args.file).study.name, args.log).erase(args.participant)
    if args.json:
        print_json({"erased": args.participant})
    else:
        print(f"{args.participant} is erased. Export again, over any tables that hold them.")
