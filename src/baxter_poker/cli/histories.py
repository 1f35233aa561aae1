"""The hand histories that a command is given, and what it says of those that it passes over."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from baxter_poker.cli.output import say
from baxter_poker.histories.record import Problem


def add_files(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument(
        "files", nargs=nargs, type=Path, metavar="FILE", help="a hand history, or a folder of them"
    )


def warn(problem: Problem) -> None:
    say(printable(f"baxter-poker: {problem}"))


def printable(text: str) -> str:
    """Names come from strangers' files, so they must not be able to steer the terminal."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
    encoding = sys.stdout.encoding or "utf-8"
    return shown.encode(encoding, "backslashreplace").decode(encoding)
