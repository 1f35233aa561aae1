"""The net that a command works on."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.net import Net

_SHIPPED = {path.stem: path for path in sorted((DATA / "nets").glob("*.net"))}


def add_net(parser: argparse.ArgumentParser) -> None:
    about = f"a .net or PNML file, or a net of ours: {', '.join(_SHIPPED)}"
    parser.add_argument("file", type=_find, metavar="FILE", help=about)


def add_hole(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hole", metavar="CARDS", help="give a policy's net this hand, like AsKs")


def open_net(args: argparse.Namespace) -> Net:
    """The net of `add_net`, marked with the hand of `add_hole`."""
    net = load_net(args.file)
    if args.hole is None:
        return net
    from baxter_poker.holdem.cards import parse_cards
    from baxter_poker.policies.net import hand_as_tokens

    hole = parse_cards(args.hole)
    if len(hole) != 2:
        raise InputError(f"{args.hole!r} is not two cards; write a hand like AsKs")
    tokens = hand_as_tokens(hole, net)
    if not tokens:
        raise InputError(f"{args.file} has no place that takes a card; leave out --hole")
    return net.with_marking(tokens)


def _find(word: str) -> Path:
    return Path(word) if Path(word).is_file() else _SHIPPED.get(word, Path(word))
