"""Go over a person's decisions in hand histories: what the solver prefers, and what it cost."""

from __future__ import annotations

import argparse
from heapq import nlargest
from pathlib import Path

from baxter_poker.cli.histories import add_files
from baxter_poker.cli.output import print_json, printable, warn
from baxter_poker.errors import InputError
from baxter_poker.histories.reader import locate_hands
from baxter_poker.histories.record import HandRecord
from baxter_poker.interfaces.table_state import BAXTER
from baxter_poker.policies.cfr import search_for
from baxter_poker.solver.review import Verdict, review

_COSTLIEST = 3


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    about = "default: whoever played Baxter, or was dealt to, or else all whose cards are known"
    parser.add_argument("--player", metavar="NAME", help=about)
    parser.add_argument("--quick", action="store_true", help="use the arena's smaller search")


def run(args: argparse.Namespace) -> None:
    lines = []
    for file, _, hand in (found for path in args.files for found in locate_hands(path, warn)):
        search = search_for(hand.play.stakes.game, thorough=not args.quick)
        for seat in _seats(hand, args.player):
            name = hand.play.players[seat]
            for verdict in review(hand.play, seat, search):
                lines.append((verdict.mistake, _in_words(file, hand.id, name, verdict)))
                if args.json:
                    print_json(
                        {"hand": hand.id, **_keys(verdict), "player": name, "file": str(file)}
                    )
                else:
                    print(lines[-1][1], flush=True)
    if not lines:
        whose = repr(args.player) if args.player else "a player whose cards are known"
        raise InputError(f"found no decision by {whose}; name the player with --player")
    costliest = [line for loss, line in nlargest(_COSTLIEST, lines) if loss]
    if costliest and not args.json:
        print("\nThe costliest:", *costliest, sep="\n")


def _seats(hand: HandRecord, player: str | None) -> list[int]:
    names = [name.casefold() for name in hand.play.players]
    if wanted := (player or hand.hero).casefold():
        return [seat for seat, name in enumerate(names) if name == wanted]
    if BAXTER in names:
        return [seat for seat, name in enumerate(names) if name != BAXTER]
    return [seat for seat, hole in enumerate(hand.play.holes) if hole]


def _keys(verdict: Verdict) -> dict[str, object]:
    return {
        "street": verdict.street.name.lower(),
        "played": str(verdict.played),
        "best": verdict.best and str(verdict.best),
        "loss_mbb": None if verdict.loss is None else round(1000 * verdict.loss),
        "unjudged": verdict.doubt or None,
    }


def _in_words(file: Path, hand: str, name: str, verdict: Verdict) -> str:
    when, choice = verdict.street.name.lower(), f"{name} chose to {verdict.played}"
    return printable(f"{file.name} #{hand}, {when}: {choice}. {verdict.judgement}.")
