"""What `train cases`, `score cases` and `reproduce cases` share."""

from __future__ import annotations

import argparse
from itertools import chain
from pathlib import Path
from typing import Iterable

from baxter_poker.cli.output import warn
from baxter_poker.cli.progress import with_progress
from baxter_poker.histories.reader import locate_hands
from baxter_poker.policies.cases.storage import SHIPPED
from baxter_poker.training.cases import Examples, gather


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", type=Path, default=SHIPPED, metavar="FILE", help="default: the shipped one"
    )


def add_balance(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--balance", action="store_true", help="count fold, call and raise as equally common"
    )


def read_examples(paths: Iterable[Path]) -> Examples:
    hands = chain.from_iterable(locate_hands(path, warn) for path in paths)
    return gather(with_progress(hands, "hands"))
