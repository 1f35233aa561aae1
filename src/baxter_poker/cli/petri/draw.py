"""Draw a net as SVG, with a panel for each module."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.output import print_json, say
from baxter_poker.cli.petri.source import add_net, add_tokens, open_net
from baxter_poker.errors import InputError
from baxter_poker.files import write_atomically
from baxter_poker.petri.drawing import draw


def configure(parser: argparse.ArgumentParser) -> None:
    add_net(parser)
    add_tokens(parser)
    parser.add_argument(
        "-o", "--out", "--output", type=Path, metavar="SVG", help="default: standard output"
    )


def run(args: argparse.Namespace) -> None:
    if args.out and args.out.suffix.lower() != ".svg":
        raise InputError(f"{args.out} would hold SVG; end its name in .svg")
    svg = draw(open_net(args))
    if args.out:
        write_atomically(args.out, svg.encode())
        say(f"Wrote {args.out}.")
    if args.json:
        print_json({"file": str(args.out)} if args.out else {"svg": svg})
    elif not args.out:
        # The terminal's encoding need not be the UTF-8 that an SVG file is taken to have.
        print(svg.encode("ascii", "xmlcharrefreplace").decode())
