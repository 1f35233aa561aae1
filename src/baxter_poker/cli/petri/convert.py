"""Write a net in the format that the new file's suffix names: .net or .pnml."""

from __future__ import annotations

import argparse
from pathlib import Path

from baxter_poker.cli.output import print_json, say
from baxter_poker.cli.petri.source import add_net
from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_bytes, write_atomically
from baxter_poker.petri.formats import MAX_FILE_BYTES, load_net, save_net


def configure(parser: argparse.ArgumentParser) -> None:
    add_net(parser)
    parser.add_argument("output", type=Path, metavar="OUT", help="the file to write")


def run(args: argparse.Namespace) -> None:
    net = load_net(args.file)
    if args.output.exists() and args.output.samefile(args.file):
        raise InputError(f"{args.output} is the file that is being read; choose another name")
    if args.file.parent == DATA / "nets" and args.output.suffix == ".net":
        # This is how people take a copy to edit, so the comments must come along.
        write_atomically(args.output, read_bytes(args.file, MAX_FILE_BYTES))
    else:
        save_net(net, args.output)
    places, transitions = len(net.places), len(net.transitions)
    if args.json:
        print_json({"file": str(args.output), "places": places, "transitions": transitions})
    else:
        say(f"Wrote {args.output}: {places} places, {transitions} transitions.")
