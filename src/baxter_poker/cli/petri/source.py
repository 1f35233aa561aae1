"""The net that a command works on."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.options import whole_number
from baxter_poker.errors import InputError
from baxter_poker.files import DATA
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.net import MAX_NUMBER, Net

_SHIPPED = {path.stem: path for path in sorted((DATA / "nets").glob("*.net"))}


def add_net(parser: argparse.ArgumentParser) -> None:
    about = f"a .net, .ndr or PNML file, or a net of ours: {', '.join(_SHIPPED)}"
    parser.add_argument("file", type=_find, metavar="FILE", help=about)


def add_tokens(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hole", metavar="CARDS", help="give a policy's net this hand, like AsKs")
    parser.add_argument(
        "--mark",
        type=_tokens,
        action="append",
        default=[],
        metavar="PLACE=N",
        help="start a place with so many tokens, like street=1; may be repeated",
    )


def open_net(args: argparse.Namespace) -> Net:
    """The net of `add_net`, marked as told by `add_tokens`."""
    net = load_net(args.file)
    return (net if args.hole is None else _with_hand(net, args)).with_marking(dict(args.mark))


def _with_hand(net: Net, args: argparse.Namespace) -> Net:
    from baxter_poker.holdem.cards import parse_cards
    from baxter_poker.policies.net_inputs import hand_as_tokens

    hole = parse_cards(args.hole)
    if len(hole) != 2:
        raise InputError(f"{args.hole!r} is not two cards; write a hand like AsKs")
    tokens = hand_as_tokens(hole, net)
    if not tokens:
        raise InputError(f"{args.file} has no place that takes a card; leave out --hole")
    return net.with_marking(tokens)


def _tokens(text: str) -> tuple[str, int]:
    place, _, count = text.rpartition("=")
    if not place:
        raise argparse.ArgumentTypeError(f"{text!r} is not a place and its tokens, like street=1")
    return place, whole_number(0, MAX_NUMBER)(count)


def _find(word: str) -> Path:
    return Path(word) if Path(word).is_file() else _SHIPPED.get(word, Path(word))
