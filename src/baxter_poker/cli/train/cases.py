"""Build a case-based player from hand histories. Seat it with the policy name `cases=FILE`."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.case_bases import add_balance, read_examples
from baxter_poker.cli.histories import add_files
from baxter_poker.cli.options import add_out, add_seed
from baxter_poker.cli.output import print_json, print_table, say
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Street
from baxter_poker.policies.cases.storage import save_case_base
from baxter_poker.training.cases import build, fair_teachers, of_players


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add_out(parser, "cases.npz")
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="learn only from these; may be repeated"
    )
    add_balance(parser)
    parser.add_argument("--credit", default="", metavar="TEXT", help="whose hands these are")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    _verify_out(args.out)
    examples = read_examples(args.files)
    teachers = args.player or fair_teachers(examples)
    if teachers:
        examples = of_players(examples, teachers)
    else:
        say("Cards are seen only at showdowns here, so it will seldom fold.")
    base = build(examples, args.balance, args.seed, args.credit)
    save_case_base(base, args.out)

    counts = dict.fromkeys((street.name.lower() for street in Street), 0)
    for spot, shelf in base.shelves.items():
        counts[spot.street.name.lower()] += len(shelf.cases.choices)
    players = len(teachers or examples.players)
    if args.json:
        print_json(
            {"model": str(args.out), "hands": len(base.hands), "players": players, "cases": counts}
        )
    else:
        print_table(("street", "cases"), ((name, f"{count:,}") for name, count in counts.items()))
        print(
            f"From {len(base.hands):,} hands and {players:,} players. Seat it as cases={args.out}"
        )


def _verify_out(path: Path) -> None:
    """Before the work, and so that a slip of the hand cannot replace a history with a model."""
    if path.is_dir() or (path.is_file() and path.suffix != ".npz"):
        raise InputError(f"{path} exists and is not a model; give --out a name like mine.npz")
