"""Measure how many of the actions in hand histories a case base predicts, street by street."""

from __future__ import annotations

import argparse

from baxter_poker.cli.case_bases import add_model, read_examples
from baxter_poker.cli.histories import add_files
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.experiments.cases_accuracy import score
from baxter_poker.holdem.betting import Street
from baxter_poker.policies.cases.storage import load_case_base


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add_model(parser)


def run(args: argparse.Namespace) -> None:
    base = load_case_base(args.model)
    marks = score(base, read_examples(args.files))
    found = {street.name.lower(): marks.accuracy(street) for street in Street}
    decisions = dict(zip(found, marks.asked.sum(axis=1).tolist()))
    if args.json:
        accuracy = {name: share.mean if share else None for name, share in found.items()}
        print_json({"accuracy": accuracy, "decisions": decisions})
        return
    rows = (
        (name, f"{decisions[name]:,}", f"{share.scaled(100):.1f}" if share else "")
        for name, share in found.items()
    )
    print_table(("street", "decisions", "predicted, %"), rows)
