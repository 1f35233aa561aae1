"""Play envido, Truco's betting game, against an agent that shows what it believes about you."""

from __future__ import annotations

import argparse
import sys
from functools import partial
from random import Random
from typing import Callable, TextIO

from baxter_poker.cli.options import add_count, add_seed
from baxter_poker.cli.output import print_json
from baxter_poker.truco.agents import AGENT_NAMES, make_agent
from baxter_poker.truco.hmm import Steps
from baxter_poker.truco.match import DEFAULT_TARGET
from baxter_poker.truco.terminal import AGENT, PERSON, play


def configure(parser: argparse.ArgumentParser) -> None:
    steps = Steps()
    parser.add_argument("--agent", choices=AGENT_NAMES, default="hmm", help="default: hmm")
    add_count(parser, "--target", DEFAULT_TARGET, "points that win the match", most=1000)
    parser.add_argument(
        "--tau-plus",
        type=_number(0, 100),
        default=steps.bluff,
        metavar="X",
        help="added to the HMM's tau for each bluff that it sees (default: %(default)s)",
    )
    parser.add_argument(
        "--tau-minus",
        type=_number(-100, 0),
        default=steps.honest,
        metavar="X",
        help="added for each honest bet (default: %(default)s)",
    )
    add_seed(parser, default=None)


def run(args: argparse.Namespace) -> None:
    dialogue = sys.stderr if args.json else sys.stdout
    deals = Random(args.seed)
    steps = Steps(args.tau_plus, args.tau_minus)
    agent = make_agent(args.agent, Random(deals.getrandbits(64)), steps)
    match = play(agent, args.target, deals, partial(_ask, dialogue), partial(print, file=dialogue))
    if args.json:
        winner = None if match.winner is None else ("person", "agent")[match.winner]
        points = {"person": match.points[PERSON], "agent": match.points[AGENT]}
        print_json({"winner": winner, "points": points, "bluff_belief": agent.bluff_chance})


def _ask(dialogue: TextIO, prompt: str) -> str:
    print(prompt, end="", file=dialogue, flush=True)
    line = sys.stdin.buffer.readline()  # as bytes, since a stray one is only a typing mistake
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        print(file=dialogue)
    return line.decode("utf-8-sig", "replace")


def _number(least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if least <= float(text) <= most:
                return float(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")

    return parse
