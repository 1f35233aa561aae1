"""Find any mistake in a study file, and list who has had each order of its blocks."""

from __future__ import annotations

import argparse

from baxter_poker.cli.options import add_study_file
from baxter_poker.cli.output import print_json
from baxter_poker.study.counterbalancing import orders
from baxter_poker.study.loading import load_study
from baxter_poker.study.roster import Roster


def configure(parser: argparse.ArgumentParser) -> None:
    add_study_file(parser)


def run(args: argparse.Namespace) -> None:
    study = load_study(args.file).study
    roster = Roster(study.name, args.log)
    people: dict[tuple[str, ...], dict[str, str]] = {order: {} for order in orders(study)}
    for one in roster.enrolments():
        people.setdefault(one.order, {})[one.participant] = one.status.value
    if args.json:
        listed = [{"order": order, "participants": ids} for order, ids in people.items()]
        print_json({"study": study.name, "folder": str(roster.folder), "orders": listed})
        return
    print(f"{args.file} has no mistakes. Recruit a multiple of {len(orders(study))}.")
    print(f"Its records go to {roster.folder}")
    for order, statuses in people.items():
        names = ", ".join(f"{name} ({status})" for name, status in statuses.items())
        print(f"  {' > '.join(order)}: {names or 'nobody yet'}")
