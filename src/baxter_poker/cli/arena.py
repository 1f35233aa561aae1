"""Play policies against each other on duplicate deals, and say who wins by how much."""

from __future__ import annotations

import argparse
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator

from baxter_poker.arena.executors import open_executor
from baxter_poker.arena.freezeout import FreezeoutResult, Freezeouts, play_freezeouts
from baxter_poker.arena.match import STACK_IN_BIG_BLINDS, Match, play_match
from baxter_poker.arena.plots import plot_winnings
from baxter_poker.arena.winnings import Winnings
from baxter_poker.cli.options import add_game, add_jobs, add_plot, add_seed, whole_number
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.cli.progress import progress_bar
from baxter_poker.errors import InputError
from baxter_poker.files import unwritable
from baxter_poker.holdem.betting import Game, Stakes

MAX_CHIPS = 10**7


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    count, chips = whole_number(1, 10**11), whole_number(1, MAX_CHIPS)
    add("policies", nargs="+", metavar="POLICY", help="2 to 9 names, FILE.net or module:Class")
    add_game(parser)
    length = parser.add_mutually_exclusive_group().add_argument
    length("--hands", type=count, metavar="N", help=f"default: {Match.hands:,}")
    length("--freezeouts", type=count, metavar="N", help="play N games to the last chip instead")
    add_seed(parser)
    add("--blinds", type=_blinds, default=(1, 2), metavar="SB/BB", help="default: 1/2")
    add("--ante", type=whole_number(0, MAX_CHIPS), default=0, metavar="N")
    add("--stack", type=chips, metavar="N", help=f"default: {STACK_IN_BIG_BLINDS} big blinds")
    add("--session", type=count, metavar="N", help="hands before a policy starts afresh")
    spread = parser.add_mutually_exclusive_group()
    add_jobs(spread)
    spread.add_argument("--cluster", metavar="ADDRESS", help="of a Dask scheduler")
    add_plot(parser, "the winnings")
    add("--history", type=Path, metavar="FILE", help="write every hand to a new .phhs file")


def run(args: argparse.Namespace) -> None:
    if args.freezeouts and args.session:
        raise InputError("each freezeout is one session; leave out --session")
    result = _play(args)
    report = _report(args, result)
    games = f" in {report['games']:,} freezeouts" if args.freezeouts else ""
    title = f"{result.hands:,} hands of {args.game} Hold'em{games}, seed {args.seed}"
    if args.json:
        print_json(report)
    else:
        print(title)
        _print_players(result)
    if args.plot:
        plot_winnings(result, args.plot, title)


def _play(args: argparse.Namespace) -> Winnings:
    players, seats = tuple(args.policies), len(args.policies)
    stakes = Stakes(Game(args.game), args.blinds[0], args.blinds[1], args.ante)
    stack = args.stack or STACK_IN_BIG_BLINDS * stakes.big_blind
    with _history(args.history) as history, open_executor(args.jobs, args.cluster) as executor:
        if args.freezeouts:
            games = Freezeouts(players, stakes, stack, args.freezeouts, args.seed)
            with progress_bar("games", games.runs * seats) as bar:
                return play_freezeouts(games, executor, bar.update, history)
        match = Match(players, stakes, stack, args.hands or Match.hands, args.seed, args.session)
        with progress_bar("hands", match.deals * seats) as bar:
            return play_match(match, executor, bar.update, history)


@contextmanager
def _history(path: Path | None) -> Iterator[Callable[[str], None] | None]:
    """Never overwrites a file, and leaves none behind if no hand was played."""
    if path is None:
        yield None
        return

    def write(text: str, mode: str = "ab") -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, mode) as file:
                file.write(text.encode(errors="replace"))
        except OSError as error:
            raise unwritable(path, error) from None

    write("", "xb")
    try:
        yield write
    finally:
        if path.exists() and not path.stat().st_size:
            path.unlink()


def _report(args: argparse.Namespace, result: Winnings) -> dict[str, Any]:
    players = []
    for player, name in enumerate(args.policies):
        mean, ci95 = result.mbb_per_hand(player)
        row = {"policy": name, "mbb_per_hand": mean, "ci95": ci95, "chips": result.chips(player)}
        if isinstance(result, FreezeoutResult):
            row["share_won"], row["share_won_ci95"] = result.share_won(player)
        players.append(row)
    report = {"players": players, "hands": result.hands, "game": args.game, "seed": args.seed}
    if isinstance(result, FreezeoutResult):
        report.update(games=result.games, unfinished=result.unfinished)
    return report


def _print_players(result: Winnings) -> None:
    header = ["policy", "mbb/hand", "95% ±", "chips"]
    rows = []
    for player, label in enumerate(result.labels):
        mean, ci95 = result.mbb_per_hand(player)
        rows.append([label, f"{mean:+,.1f}", f"{ci95:,.1f}", f"{result.chips(player):+,}"])
    if not isinstance(result, FreezeoutResult):
        print_table(header, rows)
        return
    shares = (format(result.share_won(player), ".1%") for player in range(len(rows)))
    print_table([*header, "games won"], ([*row, share] for row, share in zip(rows, shares)))
    if result.unfinished:
        limit = result.freezeouts.max_hands
        print(f"Stopped at {limit:,} hands and given to the largest stack: {result.unfinished}")


def _blinds(text: str) -> tuple[int, int]:
    small, slash, big = text.partition("/")
    if not slash:
        raise argparse.ArgumentTypeError(f"{text!r} is not two blinds, like 5/10")
    return whole_number(0, MAX_CHIPS)(small), whole_number(1, MAX_CHIPS)(big)
