"""Work out the share of the pot that a hand wins against random hands."""

from __future__ import annotations

import argparse
import time
from random import Random
from typing import Any

from baxter_poker.arena.statistics import proportion_interval
from baxter_poker.cli.options import add_count, add_seed, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.holdem.cards import Cards, format_cards, parse_cards
from baxter_poker.holdem.equity import MAX_OPPONENTS, exact_chances, heads_up_deals, sampled_chances
from baxter_poker.holdem.evaluator import hand_name
from baxter_poker.holdem.outs import chance_to_improve, outs

DEFAULT_ROLLOUTS = 2_000_000
MAX_ROLLOUTS = 10**9


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hole", nargs="+", metavar="CARDS", help="such as AsKs")
    add("--board", default=[], nargs="+", metavar="CARDS", help="such as 2c7d9h")
    add("--opponents", type=whole_number(1, MAX_OPPONENTS), default=1, metavar="N")
    about = "heads-up, fewer deals than that are all counted"
    add_count(parser, "--rollouts", DEFAULT_ROLLOUTS, about, most=MAX_ROLLOUTS)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    hole, board = parse_cards(" ".join(args.hole)), parse_cards(" ".join(args.board))
    report = _measure(hole, board, args)
    if board:
        report["hand"] = hand_name(hole + board)
        report["outs"] = [repr(card) for card in outs(hole, board)]
        report["chance_to_improve"] = chance_to_improve(hole, board)
    if args.json:
        print_json(report)
    else:
        _describe(hole, board, report)


def _measure(hole: Cards, board: Cards, args: argparse.Namespace) -> dict[str, Any]:
    sampled_chances(hole, board, args.opponents, 1, Random(0))  # compiling is not to be timed
    deals = heads_up_deals(len(board))
    exact = args.opponents == 1 and deals <= args.rollouts
    if exact:
        exact_chances(hole, board)
    started = time.perf_counter()
    if exact:
        chances = exact_chances(hole, board)
    else:
        chances = sampled_chances(hole, board, args.opponents, args.rollouts, Random(args.seed))
    seconds = time.perf_counter() - started
    # Wilson's interval is for wins and losses. Ties only narrow the true one.
    ci95 = proportion_interval(chances.equity * args.rollouts, args.rollouts).ci95
    return {
        **chances._asdict(),
        "ci95": 0.0 if exact else ci95,
        "exact": exact,
        "opponents": args.opponents,
        "rollouts": deals if exact else args.rollouts,
        "seconds": seconds,
    }


def _describe(hole: Cards, board: Cards, report: dict[str, Any]) -> None:
    rivals = "a random hand" if report["opponents"] == 1 else f"{report['opponents']} random hands"
    on_board = f" on {format_cards(board)} ({report['hand']})" if board else ""
    print(f"{format_cards(hole)}{on_board} against {rivals}")
    if report["exact"]:
        print(f"equity   {report['equity']:.2%}, exact over {report['rollouts']:,} deals")
    else:
        interval = f"{report['equity']:.2%} ± {report['ci95']:.2%}"
        print(f"equity   {interval} from {report['rollouts']:,} rollouts")
    print(f"wins     {report['win']:.2%}\nties     {report['tie']:.2%}")
    if 0 < len(board) < 5:
        print(f"outs     {len(report['outs'])}  {' '.join(report['outs'])}".rstrip())
        print(f"improves {report['chance_to_improve']:.2%} by the river")
