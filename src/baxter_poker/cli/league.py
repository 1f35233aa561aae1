"""Play every policy against every other, heads-up on duplicate deals, and rank them."""

from __future__ import annotations

import argparse
from typing import Any, Sequence

from baxter_poker.arena.executors import open_executor
from baxter_poker.cli.options import add_count, add_jobs, add_seed
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import progress_bar
from baxter_poker.errors import InputError
from baxter_poker.experiments.league import MEMBERS, Standing, fixtures, play_league
from baxter_poker.holdem.betting import Game

HANDS = 4_000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("policies", nargs="*", metavar="POLICY", help="default: all that are quick enough")
    add("--game", choices=[game.value for game in Game], help="default: both")
    add_count(parser, "--hands", HANDS, "for each pair", most=10**9)
    add_jobs(parser)
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    if len(args.policies) == 1 or len(set(args.policies)) < len(args.policies):
        raise InputError("a league needs two or more policies, each named once; or name none")
    games = [Game(args.game)] if args.game else list(Game)
    leagues = {
        game: fixtures(args.policies or MEMBERS[game], game, args.hands, args.seed)
        for game in games
    }
    total = sum(2 * match.deals for matches in leagues.values() for match in matches)
    with open_executor(args.jobs) as executor, progress_bar("hands", total) as bar:
        tables = {game: play_league(each, executor, bar.update) for game, each in leagues.items()}
    if args.json:
        rows = [_row(game, standing) for game, table in tables.items() for standing in table]
        print_json({"rows": rows, "hands": args.hands, "seed": args.seed})
        return
    for game, table in tables.items():
        print(
            f"{game.value}: mbb/hand won by each row from each column, {args.hands:,} hands a pair"
        )
        _print(table)
        print()


def _row(game: Game, standing: Standing) -> dict[str, Any]:
    results = standing.against.items()
    against = {rival: {"mbb_per_hand": mean, "ci95": ci95} for rival, (mean, ci95) in results}
    return {
        "game": game.value,
        "policy": standing.policy,
        "wins": standing.wins,
        "losses": standing.losses,
        "mbb_per_hand": standing.mean.mean,
        "ci95": standing.mean.ci95,
        "against": against,
    }


def _print(table: Sequence[Standing]) -> None:
    rows = []
    for place, row in enumerate(table, 1):
        results = (row.against.get(rival.policy) for rival in table)
        cells = (f"{result.mean:+.0f}" if result else "" for result in results)
        record = f"{row.wins}-{row.losses}"
        rows.append([f"{place} {row.policy}", record, f"{row.mean:+.0f}", *cells])
    print_table(["", "won-lost", "mean", *(str(place + 1) for place in range(len(table)))], rows)
