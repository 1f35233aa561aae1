"""Repeat the experiments of Bosilj, Palašek, Popović and Štefić with the case-based player.

Ten-fold cross-validation uses the hands that the model holds, unless histories are given.
"""

from __future__ import annotations

import argparse
from concurrent.futures import Executor
from typing import NamedTuple

from baxter_poker.arena.executors import open_executor
from baxter_poker.arena.statistics import Estimate, mean_interval
from baxter_poker.cli.case_bases import add_balance, add_model, read_examples
from baxter_poker.cli.histories import add_files
from baxter_poker.cli.options import add_count, add_jobs, add_plot, add_seed
from baxter_poker.cli.output import beside_paper, print_json, print_table
from baxter_poker.cli.progress import with_progress
from baxter_poker.errors import InputError
from baxter_poker.experiments import cases_profit
from baxter_poker.experiments.cases_accuracy import FOLDS, add_up, cross_validate
from baxter_poker.holdem.betting import Street
from baxter_poker.policies.cases.casebase import CaseBase
from baxter_poker.policies.cases.storage import load_case_base
from baxter_poker.training.cases import examples_in


class Row(NamedTuple):
    name: str
    paper: float | None
    """None where the paper gives its figure only in a chart."""
    measured: Estimate
    meaning: str


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser, nargs="*")
    add_model(parser)
    add_balance(parser)
    parser.add_argument("--only", choices=("accuracy", "profit"), help="one of the two experiments")
    add_count(parser, "--games", cases_profit.GAMES, least=2)
    add_count(parser, "--hands", cases_profit.HANDS, "in each game", least=2)
    parser.add_argument(
        "--vote-only", action="store_true", help="make no allowance for opponents, as in the paper"
    )
    add_seed(parser)
    add_jobs(parser)
    add_plot(parser, "the profit")


def run(args: argparse.Namespace) -> None:
    if args.plot and args.only == "accuracy":
        raise InputError("--plot draws the profit; leave out --only accuracy")
    base = load_case_base(args.model)
    with open_executor(args.jobs) as executor:
        rows = [] if args.only == "profit" else _accuracy_rows(base, args, executor)
        profits = [] if args.only == "accuracy" else _profits(args, executor)
    if profits:
        percent = 100 * cases_profit.CENTS / cases_profit.STACK
        paper = cases_profit.PAPER_DOLLARS_A_GAME * percent
        measured = mean_interval(profits).scaled(percent)
        rows.append(Row("profit", paper, measured, "of the $20 buy-in, each game"))
    _print(rows, profits, args.json)
    if args.plot:
        cases_profit.plot(profits, args.hands, args.plot)


def _accuracy_rows(base: CaseBase, args: argparse.Namespace, executor: Executor) -> list[Row]:
    examples = read_examples(args.files) if args.files else examples_in(base)
    folds = cross_validate(examples, args.balance, args.seed, executor)
    marks = add_up(with_progress(folds, "folds", FOLDS))
    found = ((street.name.lower(), marks.accuracy(street)) for street in Street)
    return [Row(name, None, share.scaled(100), "predicted") for name, share in found if share]


def _profits(args: argparse.Namespace, executor: Executor) -> list[float]:
    profits = cases_profit.play_series(
        args.model, not args.vote_only, args.games, args.hands, args.seed, executor
    )
    return list(with_progress(profits, "games", args.games))


def _print(rows: list[Row], profits: list[float], as_json: bool) -> None:
    if as_json:
        fields = [beside_paper(row.name, row.paper, row.measured) for row in rows]
        print_json({"rows": fields, "dollars_by_game": profits})
        return
    cells = (
        (f"{name}: {meaning}", "" if paper is None else f"{paper:.0f}", f"{measured:.1f}")
        for name, paper, measured, meaning in rows
    )
    print_table(("", "paper, %", "measured, %"), cells)
