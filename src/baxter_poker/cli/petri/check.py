"""Check that a policy's net never stalls, and reaches exactly one decision for every input."""

from __future__ import annotations

import argparse

from baxter_poker.cli.output import print_json
from baxter_poker.cli.petri.source import add_net
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.tina import quote


def configure(parser: argparse.ArgumentParser) -> None:
    add_net(parser)


def run(args: argparse.Namespace) -> None:
    net = load_net(args.file)
    # Loading numba takes a second, which --help and a syntax error should not wait for.
    from baxter_poker.policies.net_inputs import CARD_PLACES, inputs_of
    from baxter_poker.policies.net_loading import prove

    proof = prove(net, str(args.file))
    names = {
        "inputs": [place for place in CARD_PLACES if place in net.places] + inputs_of(net),
        "decisions": proof.decisions,
        "dead_transitions": proof.never_fired,
    }
    if args.json:
        print_json({**names, "input_classes": proof.classes})
        return
    for heading, found in names.items():
        print(f"{heading.replace('_', ' '):<17} {' '.join(map(quote, found)) or 'none'}")
    print(f"No deadlock, and exactly one decision, for all {proof.classes:,} classes of input.")
