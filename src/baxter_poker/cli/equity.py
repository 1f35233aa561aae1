"""Work out the share of the pot that a hand or a range wins against others."""

from __future__ import annotations

import argparse
import re
import time
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from baxter_poker.arena.statistics import proportion_interval
from baxter_poker.cli.options import add_count, add_seed, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import Cards, format_cards, parse_cards
from baxter_poker.holdem.equity import (
    MAX_OPPONENTS,
    exact_chances,
    heads_up_deals,
    range_chances,
    sampled_chances,
)
from baxter_poker.holdem.evaluator import hand_name
from baxter_poker.holdem.outs import chance_to_improve, outs
from baxter_poker.holdem.ranges import RANDOM, Range, parse_range

DEFAULT_ROLLOUTS = 2_000_000
MAX_ROLLOUTS = 10**9

_PLAYERS = "a hand or range, then any of opponents: AsKs, or AsKs QQ+,AKs,A5s-A2s random"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("hole", nargs="+", metavar="CARDS", help=_PLAYERS)
    add("--board", default=[], nargs="+", metavar="CARDS", help="such as 2c7d9h")
    add(
        "--opponents",
        type=whole_number(1, MAX_OPPONENTS),
        default=1,
        metavar="N",
        help="in all",
    )
    about = "heads-up, fewer deals than that are all counted"
    add_count(parser, "--rollouts", DEFAULT_ROLLOUTS, about, most=MAX_ROLLOUTS)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    players, board = _players(args.hole), parse_cards(" ".join(args.board))
    players += ["random"] * (1 + args.opponents - len(players))
    ranges = [parse_range(player) for player in players]
    hole = min(ranges[0]) if len(ranges[0]) == 1 else ()
    report = _measure(hole, ranges, board, args)
    if hole and board:
        report["hand"] = hand_name(hole + board)
        report["outs"] = [repr(card) for card in outs(hole, board)]
        report["chance_to_improve"] = chance_to_improve(hole, board)
    if args.json:
        print_json({**report, "ranges": players})
    else:
        _describe(players, board, report)


def _players(words: list[str]) -> list[str]:
    """A space parts two players, unless it is inside a hand or beside a comma."""
    with suppress(InputError):
        if len(hole := parse_cards(" ".join(words))) == 2:
            return [format_cards(hole)]
    text = re.sub(r"\s*,\s*", ",", " ".join(words))
    players: list[str] = []
    loose: Cards = ()
    for word in text.split():
        cards: Cards = ()
        with suppress(InputError):
            cards = parse_cards(word)
        if 1 <= len(cards) <= 2:
            loose += cards
        elif word.lower() not in ("vs", "vs."):
            players.append(word)
        if len(loose) >= 2:
            players, loose = [*players, format_cards(loose)], ()
    if loose or not players:
        raise InputError(f"a player holds two cards, not {len(loose)}; write them like AsKs")
    return players


def _measure(
    hole: Cards, ranges: list[Range], board: Cards, args: argparse.Namespace
) -> dict[str, Any]:
    opponents, deals = len(ranges) - 1, heads_up_deals(min(len(board), 5))
    is_plain = bool(hole) and set(ranges[1:]) == {RANDOM}
    exact = is_plain and opponents == 1 and deals <= args.rollouts
    if is_plain:
        sample = partial(sampled_chances, hole, board, opponents)
    else:
        sample = partial(range_chances, ranges, board)
    sample(1, Random(0))  # compiling is not to be timed
    if exact:
        exact_chances(hole, board)
    started = time.perf_counter()
    chances = exact_chances(hole, board) if exact else sample(args.rollouts, Random(args.seed))
    seconds = time.perf_counter() - started
    # Wilson's interval is for wins and losses. Ties only narrow the true one.
    ci95 = proportion_interval(chances.equity * args.rollouts, args.rollouts).ci95
    return {
        **chances._asdict(),
        "ci95": 0.0 if exact else ci95,
        "exact": exact,
        "opponents": opponents,
        "rollouts": deals if exact else args.rollouts,
        "seconds": seconds,
    }


def _describe(players: list[str], board: Cards, report: dict[str, Any]) -> None:
    rivals = ", ".join(players[1:])
    if set(players[1:]) == {"random"}:
        rivals = "a random hand" if len(players) == 2 else f"{len(players) - 1} random hands"
    made = f" ({report['hand']})" if "hand" in report else ""
    on_board = f" on {format_cards(board)}{made}" if board else ""
    print(f"{players[0]}{on_board} against {rivals}")
    if report["exact"]:
        print(f"equity   {report['equity']:.2%}, exact over {report['rollouts']:,} deals")
    else:
        interval = f"{report['equity']:.2%} ± {report['ci95']:.2%}"
        print(f"equity   {interval} from {report['rollouts']:,} rollouts")
    print(f"wins     {report['win']:.2%}\nties     {report['tie']:.2%}")
    if made and len(board) < 5:
        print(f"outs     {len(report['outs'])}  {' '.join(report['outs'])}".rstrip())
        print(f"improves {report['chance_to_improve']:.2%} by the river")
