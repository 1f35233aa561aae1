"""The hand histories that a command is given."""

from __future__ import annotations

import argparse
from pathlib import Path


def add_files(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument(
        "files", nargs=nargs, type=Path, metavar="FILE", help="a hand history, or a folder of them"
    )
