"""Repeat Table 1 of Ziółko, Bochniak and Jankowski, with the network and without it."""

from __future__ import annotations

import argparse
from typing import Iterator

from baxter_poker.arena.executors import open_executor
from baxter_poker.cli.options import add_count, add_jobs, add_seed
from baxter_poker.cli.output import beside_paper, print_json, print_table
from baxter_poker.cli.progress import progress_bar
from baxter_poker.experiments.neural import (
    BOTS,
    GAMES,
    OPPONENTS,
    PAPER_PRECISION,
    PAPER_WINS,
    Row,
    play_table,
)
from baxter_poker.policies.neural.predictor import REPLIES


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--games", GAMES, "freezeouts a row; the paper played 50", most=10**9)
    add_seed(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> None:
    total = len(BOTS) * len(OPPONENTS) * args.games
    with progress_bar("games", total) as bar, open_executor(args.jobs) as pool:
        whole, replies_only, no_network = (
            list(play_table(bot, args.games, args.seed, pool, bar.update)) for bot in BOTS
        )
    if args.json:
        print_json(
            {
                "rows": [_wins(row, PAPER_WINS[row.opponent]) for row in whole],
                "precision": [fields for row in whole for fields in _precision(row)],
                "without_reading_bets": [_wins(row) for row in replies_only],
                "without_network": [_wins(row) for row in no_network],
                "games": args.games,
                "seed": args.seed,
            }
        )
        return
    print_table(
        ("% won against", "paper", "neural", "without reading bets", "without the network"),
        map(_win_cells, whole, replies_only, no_network),
    )
    print()
    print_table(("% of predictions right", *REPLIES), map(_precision_cells, whole))


def _wins(row: Row, paper: float | None = None) -> dict[str, object]:
    return {**beside_paper(row.opponent, paper, row.won), "hands_per_game": row.hands_per_game}


def _precision(row: Row) -> Iterator[dict[str, object]]:
    for reply, estimate in row.precision.items():
        paper = PAPER_PRECISION.get((row.opponent, reply))
        yield beside_paper(f"{row.opponent}/{reply}", paper, estimate)


def _win_cells(*rows: Row) -> tuple[str, ...]:
    name = rows[0].opponent
    return name, f"{PAPER_WINS[name]:.0f}", *(f"{row.won:.1f}" for row in rows)


def _precision_cells(row: Row) -> list[str]:
    cells = [row.opponent]
    for reply in REPLIES:
        measured = f"{row.precision[reply]:.1f}" if reply in row.precision else "not predicted"
        paper = PAPER_PRECISION.get((row.opponent, reply))
        cells.append(measured if paper is None else f"{measured} (paper {paper:.0f})")
    return cells
