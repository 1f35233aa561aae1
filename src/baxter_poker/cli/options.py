"""Options that several commands share."""

from __future__ import annotations

import argparse
from typing import Callable

from baxter_poker.holdem.betting import Game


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


def add_game(parser: argparse.ArgumentParser) -> None:
    """Adds `--game`, whose value is the name of a `Game`."""
    names = [game.value for game in Game]
    parser.add_argument("--game", choices=names, default=Game.LIMIT.value, help="default: limit")


def add_arm_error(parser: argparse.ArgumentParser) -> None:
    """Adds `--arm-error`, which is typed in millimetres and given in metres."""

    def metres(text: str) -> float:
        return whole_number(0, 10)(text) / 1000

    about = "how far the simulated arms are from where they believe; default: 3"
    parser.add_argument("--arm-error", type=metres, default=0.003, metavar="MM", help=about)


def add_seed(parser: argparse.ArgumentParser, default: int | None = 0) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0), default=default, metavar="S", help="repeats a run exactly"
    )
