"""Repeat Table 2 of Assunção and Paulus, or measure what their model is worth in Hold'em."""

from __future__ import annotations

import argparse

from baxter_poker.arena.executors import open_executor
from baxter_poker.cli.options import add_jobs, add_plot, add_seed, whole_number
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import progress_bar
from baxter_poker.errors import InputError
from baxter_poker.experiments import bluff, truco
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.truco.match import DEFAULT_TARGET

_ENVIDO_OPTIONS = {
    "matches": truco.MATCHES,
    "target": DEFAULT_TARGET,
    "plot": None,
    "reading": "default",
}
_HOLDEM_OPTIONS = {"game": Game.LIMIT.value, "hands": bluff.HANDS, "evenings": bluff.EVENINGS}


def configure(parser: argparse.ArgumentParser) -> None:
    count = whole_number(1, 10**9)
    add_seed(parser)
    add_jobs(parser)
    table_2 = parser.add_argument_group("Table 2")
    add = table_2.add_argument
    add("--matches", type=count, metavar="N", help=f"for each row; default: {truco.MATCHES:,}")
    add("--target", type=whole_number(1, 1000), metavar="N", help=f"default: {DEFAULT_TARGET}")
    add("--reading", choices=truco.READINGS, help="of what the paper leaves open")
    add_plot(table_2, "wins against tau")
    add = parser.add_argument_group("bluff memory").add_argument
    add("--holdem", action="store_true", help="measure `equity+bluff` instead of Table 2")
    add("--game", choices=[game.value for game in Game], help="default: limit")
    add("--hands", type=count, metavar="N", help=f"for each match; default: {bluff.HANDS:,}")
    add("--evenings", type=count, metavar="N", help=f"changes of style; default: {bluff.EVENINGS}")


def run(args: argparse.Namespace) -> None:
    for name in _ENVIDO_OPTIONS if args.holdem else _HOLDEM_OPTIONS:
        if getattr(args, name) is not None:
            mode = "with" if args.holdem else "without"
            raise InputError(f"--{name} does nothing {mode} --holdem; leave it out")
    for name, default in {**_ENVIDO_OPTIONS, **_HOLDEM_OPTIONS}.items():
        setattr(args, name, getattr(args, name) or default)
    (_run_holdem if args.holdem else _run_envido)(args)


def _run_envido(args: argparse.Namespace) -> None:
    trials = truco.TABLE_2 + truco.CONTROLS
    total, reading = len(trials) * args.matches, truco.READINGS[args.reading]
    with progress_bar("matches", total) as bar, open_executor(args.jobs) as pool:
        rows = list(
            truco.reproduce(trials, args.matches, args.seed, args.target, pool, bar.update, reading)
        )
    if args.json:
        fields, split = [_fields(row) for row in rows], len(truco.TABLE_2)
        setup = {key: getattr(args, key) for key in ("matches", "target", "seed", "reading")}
        print_json({"rows": fields[:split], "controls": fields[split:], **setup})
    else:
        print_table(("against", "paper, %", "won, %", "bluffs seen a match"), map(_cells, rows))
    if args.plot:
        truco.plot(rows, args.plot)


def _fields(row: truco.Row) -> dict[str, object]:
    trial, (mean, ci95), bluffs_seen = row
    figures = {"measured": mean, "ci95": ci95, "bluffs_seen": bluffs_seen}
    return {"name": trial.name, **trial._asdict(), **figures}


def _cells(row: truco.Row) -> tuple[str, ...]:
    paper = "-" if row.trial.paper is None else f"{row.trial.paper:.1f}"
    return row.trial.name, paper, f"{row.won:.1f}", f"{row.bluffs_seen:.1f}"


def _run_holdem(args: argparse.Namespace) -> None:
    stakes = Stakes(Game(args.game))
    total = 3 * sum(bluff.schedule(args.hands).values())
    with progress_bar("hands", total) as bar, open_executor(args.jobs) as pool:
        gains = list(bluff.measure_gains(stakes, args.hands, args.seed, pool, bar.update))
        notices = list(bluff.measure_notice(stakes, args.evenings, args.seed, pool))
    if args.json:
        setup = {"game": args.game, "hands": args.hands, "seed": args.seed}
        noticed = [notice._asdict() for notice in notices]
        print_json({"gains": [_gain_fields(gain) for gain in gains], "notice": noticed, **setup})
        return
    print_table(
        ("mbb/hand against", "equity wins", "+bluff adds", "of which by learning"),
        ((name, *(f"{figure:+,.0f}" for figure in figures)) for name, *figures in gains),
    )
    print()
    print_table(
        ("hands to notice", "median", "9 in 10", "right before, %"), map(_notice_cells, notices)
    )


def _gain_fields(gain: bluff.Gain) -> dict[str, object]:
    name, *figures = gain
    return {"name": name, **{key: x._asdict() for key, x in zip(gain._fields[1:], figures)}}


def _notice_cells(notice: bluff.Notice) -> tuple[str, ...]:
    delays = (notice.median, notice.nine_in_ten)
    cells = (f"over {bluff.HALF_EVENING}" if hands is None else str(hands) for hands in delays)
    return notice.change, *cells, f"{notice.right_before:.0f}"
