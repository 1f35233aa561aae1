"""Train a strategy by counterfactual regret minimisation. Run it again to resume.

Kuhn and Leduc poker check the trainer: they write no file, and give their exact exploitability.
"""

from __future__ import annotations

import argparse
import math
from pathlib import Path

from baxter_poker.arena.executors import available_cores
from baxter_poker.cli.options import add_jobs, add_number, add_out, add_seed, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.errors import InputError
from baxter_poker.training.cfr.course import Course, train_holdem
from baxter_poker.training.cfr.small_games import KUHN, LEDUC, SmallGame
from baxter_poker.training.cfr.trainer import Trainer

SMALL_GAMES = {"kuhn": KUHN, "leduc": LEDUC}
SMALL_GAME_ITERATIONS = 1_000
HOLDEM_ITERATIONS = 60_000
"""About an hour on two cores."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--game", choices=["limit", *SMALL_GAMES], default="limit", help="default: limit Hold'em"
    )
    about = f"in all; default: {HOLDEM_ITERATIONS:,} (small games: {SMALL_GAME_ITERATIONS:,})"
    add_number(parser, "--iterations", about)
    parser.add_argument("--minutes", type=whole_number(1), metavar="N", help="stop after so long")
    add_out(parser, "cfr.npz")
    parser.add_argument(
        "--checkpoint", type=Path, metavar="FILE", help="default: the output's name + .checkpoint"
    )
    add_jobs(parser, most=1024)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    if args.game in SMALL_GAMES:
        _check_on(SMALL_GAMES[args.game], args)
        return
    checkpoint = args.checkpoint or Path(f"{args.out}.checkpoint")
    if args.out.is_dir() or args.out.resolve() == checkpoint.resolve():
        raise InputError(f"{args.out} is a folder or the checkpoint; give --out a file of its own")
    course = Course(
        args.out,
        checkpoint,
        args.iterations or HOLDEM_ITERATIONS,
        60 * (args.minutes or math.inf),
        args.seed % 2**63,
        args.jobs or available_cores(),
    )
    iterations = train_holdem(course)
    if args.json:
        paths = {"strategy": str(course.out), "checkpoint": str(checkpoint)}
        print_json({"game": args.game, "iterations": iterations, **paths})
    else:
        print(f"Wrote {course.out} after {iterations:,} iterations; play it as cfr={course.out}")


def _check_on(game: SmallGame, args: argparse.Namespace) -> None:
    trainer = Trainer(game.for_training())
    trainer.run(args.iterations or SMALL_GAME_ITERATIONS)
    loss = game.exploitability(trainer.average_strategy())
    if args.json:
        print_json({"game": args.game, "iterations": trainer.iterations, "exploitability": loss})
    else:
        print(
            f"After {trainer.iterations:,} iterations a best response wins {loss:.5f} antes a hand"
        )
