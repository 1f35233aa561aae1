"""Work out what each player won or lost in hand histories: PHH, PokerStars' wording, ACPC."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.histories import add_files
from baxter_poker.cli.output import print_json, printable, warn
from baxter_poker.errors import InputError
from baxter_poker.histories.reader import locate_hands
from baxter_poker.histories.record import HandRecord, Problem


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    hands, refused = 0, False
    for path in args.files:
        try:
            for file, line, hand in locate_hands(path, warn):
                _print(file, line, hand, args.json)
                hands += 1
        except InputError as error:
            warn(Problem(path, 0, str(error)))
            refused = True
    return 2 if refused or not hands else 0


def _print(file: Path, line: int, hand: HandRecord, as_json: bool) -> None:
    if as_json:
        more = {"rake": hand.rake, "file": str(file), "line": line}
        print_json({"id": hand.id, "net": hand.net, "players": hand.players, **more})
        return
    results = [f"{name} {net:+}" for name, net in zip(hand.players, hand.net) if net]
    print(printable(f"{file.name} #{hand.id}: {', '.join(results) or 'all even'}"))
