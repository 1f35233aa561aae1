"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import Callable

from baxter_poker.holdem.betting import Game
from baxter_poker.sim.settings import ROBOTS, ROOMS
from baxter_poker.table.spots import MOST_PEOPLE

Group = argparse._ActionsContainer
"""A parser, or a group of its options. argparse has no public name for what they share."""


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argparse type for a bounded integer, which may be typed as `100,000` or `100_000`."""
    bounds = f"of at least {least}" if most is None else f"from {least} to {most}"

    def parse(text: str) -> int:
        head, *groups = text.split(",")
        try:
            number = int("".join([head, *groups]))
        except ValueError:
            number = least - 1
        grouped_in_thousands = all(len(group) == 3 for group in groups)
        if not grouped_in_thousands or number < least or (most is not None and number > most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number {bounds}")
        return number

    return parse


def add_count(
    parser: Group, flag: str, default: int, about: str = "", least: int = 1, most: int | None = None
) -> None:
    """Adds an option for a whole number, with its default at the end of its help."""
    text = "; ".join(filter(None, [about, f"default: {default:,}"]))
    kind = whole_number(least, most)
    parser.add_argument(flag, type=kind, default=default, metavar="N", help=text)


def add_number(
    parser: Group, flag: str, about: str, least: int = 1, most: int | None = None
) -> None:
    """Adds an option for a whole number, which is None unless it is given."""
    parser.add_argument(flag, type=whole_number(least, most), metavar="N", help=about)


def add_jobs(parser: Group, most: int = 256) -> None:
    """Adds `--jobs`, which is None for every core."""
    add_number(parser, "--jobs", "default: all cores", most=most)


def add_plot(parser: Group, subject: str) -> None:
    """Its path is checked now, and not after the long run."""
    about = f"draw {subject}, as .png, .svg or .pdf"
    parser.add_argument("--plot", type=_chart_path, metavar="FILE", help=about)


def _chart_path(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f"the name {path} does not end in .png, .svg or .pdf")
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if path.is_dir() or not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise argparse.ArgumentTypeError(f"cannot write {path}")
    return path


def add_out(parser: argparse.ArgumentParser, default: str) -> None:
    about = f"default: {default}"
    parser.add_argument("--out", type=Path, default=Path(default), metavar="FILE", help=about)


def add_table(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--table", type=Path, metavar="FILE", help="default: config/table.yaml")


def add_people(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--people", 1, f"at the table, up to {MOST_PEOPLE}", most=MOST_PEOPLE)


def add_study_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--log", default="", metavar="DIR", help="as it is given to `play`")


def add_game(parser: argparse.ArgumentParser) -> None:
    """Adds `--game`, whose value is the name of a `Game`."""
    names = [game.value for game in Game]
    parser.add_argument("--game", choices=names, default=Game.LIMIT.value, help="default: limit")


def add_robot(parser: argparse.ArgumentParser) -> None:
    """Adds `--robot`, and `--arm-error`, which is typed in millimetres and given in metres."""

    def metres(text: str) -> float:
        return whole_number(0, 10)(text) / 1000

    about = "the simulated one: drawn from the seed, as real ones vary, or ideal; default: drawn"
    parser.add_argument("--robot", choices=ROBOTS, default="drawn", help=about)
    about = "how far the simulated arms are from where they believe; default: by the robot"
    parser.add_argument("--arm-error", type=metres, metavar="MM", help=about)


def add_room(parser: argparse.ArgumentParser) -> None:
    about = "the simulated light, table top, backs and chips: drawn from the seed; default: plain"
    parser.add_argument("--room", choices=ROOMS, default="plain", help=about)


def add_seed(parser: argparse.ArgumentParser, default: int | None = 0) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0), default=default, metavar="S", help="repeats a run exactly"
    )
