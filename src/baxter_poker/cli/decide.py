"""Ask a policy what it would do, heads-up, with these cards."""

from __future__ import annotations

import argparse
from itertools import groupby
from random import Random
from typing import Iterable, Iterator

from baxter_poker.cli.options import add_game, add_number, add_seed
from baxter_poker.cli.output import print_json, say
from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.petri.tina import quote
from baxter_poker.policies.base import Seating
from baxter_poker.policies.faults import ask
from baxter_poker.policies.registry import DEFAULT_POLICY, load_policy

MAX_CHIPS = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--policy", default=DEFAULT_POLICY, metavar="P", help=f"default: {DEFAULT_POLICY}"
    )
    parser.add_argument("--hole", required=True, nargs="+", metavar="CARDS", help="such as AsKs")
    parser.add_argument("--board", default=[], nargs="+", metavar="CARDS", help="such as 2c7d9h")
    about = "chips put in so far, the bet to call included"
    add_number(parser, "--pot", about, least=0, most=MAX_CHIPS)
    about = "default: the small blind's price before the flop, and 0 after it"
    add_number(parser, "--to-call", about, least=0, most=MAX_CHIPS)
    add_game(parser)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    game = Game(args.game)
    hole, board = parse_cards(" ".join(args.hole)), parse_cards(" ".join(args.board))
    pot_lacks_the_bet = 0 < (args.pot or 0) <= (args.to_call or 0)
    pot = args.pot + args.to_call if pot_lacks_the_bet else args.pot
    view = make_view(hole, board, pot, args.to_call, game)
    policy = load_policy(args.policy, Seating(Random(args.seed), game))
    decision = ask(policy, args.policy, view)
    if pot_lacks_the_bet:
        say(f"The pot must include the bet to call, so it is taken as {pot}.")
    if args.json:
        verb, amount = decision.action
        report = {"action": verb.value, "amount": amount, "reasons": decision.reasons}
        score = {} if decision.score is None else {"score": decision.score}
        fired = {"transitions": decision.firing.transitions} if decision.firing else {}
        print_json({**report, **score, **fired})
    else:
        print(decision.action, *(f"  {reason}" for reason in decision.reasons), sep="\n")
        if decision.firing:
            print("transitions:", *_with_counts(decision.firing.transitions))


def _with_counts(transitions: Iterable[str]) -> Iterator[str]:
    for name, repeats in groupby(transitions):
        times = len(list(repeats))
        yield quote(name) + (f"*{times}" if times > 1 else "")
