"""Repeat the three-player experiment of Hope, Brodhead and Kim (2020) under each reading."""

from __future__ import annotations

import argparse

from baxter_poker.cli.options import add_plot, add_seed, whole_number
from baxter_poker.cli.output import beside_paper, print_json, print_table
from baxter_poker.experiments.chen import DEFAULT_READING, PAPER, Row, plot, reproduce

DEALS = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--deals",
        "--hands",
        type=whole_number(100),
        default=DEALS,
        metavar="N",
        help=f"default: {DEALS:,}; the paper dealt 10,000",
    )
    add_seed(parser)
    add_plot(parser, "the pots won")


def run(args: argparse.Namespace) -> None:
    rows = reproduce(args.deals, args.seed)
    if args.json:
        print_json({"rows": [_fields(row) for row in rows], "deals": args.deals, "seed": args.seed})
    else:
        header = ("", "paper, %", "pots won, %", "entered, %", "chips per 100 deals")
        print_table(header, map(_cells, rows))
    if args.plot:
        plot(rows, args.plot)


def _name(row: Row) -> str:
    return row.player if row.reading == DEFAULT_READING else f"{row.reading}/{row.player}"


def _fields(row: Row) -> dict[str, object]:
    return {
        **beside_paper(_name(row), PAPER[row.player], row.pots),
        "reading": row.reading,
        "entered": row.entered,
        "chips_per_100": row.chips.mean,
        "chips_ci95": row.chips.ci95,
    }


def _cells(row: Row) -> tuple[str, ...]:
    paper = f"{PAPER[row.player]:.0f}"
    return _name(row), paper, f"{row.pots:.1f}", f"{row.entered:.1f}", f"{row.chips:+.1f}"
