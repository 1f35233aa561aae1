"""Train the network by freezeouts against the same bot without it. Seat it as `neural=FILE`."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.options import add_count, add_out, add_seed
from baxter_poker.cli.output import print_json
from baxter_poker.cli.progress import progress_bar
from baxter_poker.errors import InputError
from baxter_poker.policies.neural.model_file import read_model, write_model
from baxter_poker.training.neural import GAMES, train


def configure(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--games", GAMES)
    add_out(parser, "neural.json")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    _verify_out(args.out)
    with progress_bar("games", args.games) as bar:
        learned = train(args.games, args.seed, bar.update)
    write_model(args.out, learned.network)
    if args.json:
        print_json({"model": str(args.out), "games": args.games, "moves": learned.moves_seen})
    else:
        print(f"Learned from {learned.moves_seen:,} moves. Seat it as neural={args.out}")


def _verify_out(path: Path) -> None:
    """So that a slip of the hand cannot replace some other file with a model."""
    try:
        if path.exists():
            read_model(path)
    except (InputError, OSError):
        raise InputError(
            f"{path} is not a model that may be replaced; give --out a new name"
        ) from None
