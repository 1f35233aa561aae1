"""Explore every state of a net: count them, and find its bounds, dead transitions and deadlocks."""

from __future__ import annotations

import argparse
from itertools import groupby
from typing import Iterable

from baxter_poker.cli.options import add_number, whole_number
from baxter_poker.cli.output import print_json
from baxter_poker.cli.petri.source import add_net, add_tokens, open_net
from baxter_poker.cli.progress import progress_bar
from baxter_poker.petri.report import Analysis, Limits
from baxter_poker.petri.tina import quote

_DEFAULTS = Limits()


def configure(parser: argparse.ArgumentParser) -> None:
    add_net(parser)
    add_tokens(parser)
    parser.add_argument("--untimed", action="store_true", help="ignore the intervals")
    about = (
        f"stop beyond so many states; default: {_DEFAULTS.markings:,} markings, "
        f"or {_DEFAULTS.state_classes:,} state classes where time plays a part"
    )
    add_number(parser, "--limit", about, most=10**9)
    parser.add_argument(
        "--memory",
        type=whole_number(1),
        default=_DEFAULTS.megabytes,
        metavar="MB",
        help="stop when the states fill about this much; default: %(default)s",
    )


def run(args: argparse.Namespace) -> None:
    net = open_net(args).without_time() if args.untimed else open_net(args)
    # Loading numba takes a second, which --help and a syntax error should not wait for.
    from baxter_poker.petri.analysis import analyse

    limits = Limits(args.limit, args.limit) if args.limit else _DEFAULTS
    with progress_bar("states", delay=2) as bar:
        found = analyse(
            net, limits._replace(megabytes=args.memory), lambda n: bar.update(n - bar.n)
        )
    counts = {"places": len(net.places), "transitions": len(net.transitions)}
    if args.untimed:
        counts.update(markings=found.markings, edges=found.edges)
    else:
        counts.update(state_classes=found.states, class_edges=found.edges, markings=found.markings)
    findings = {
        "deadlock": found.deadlock is not None,
        "deadlock_sequence": found.deadlock,
        "dead_transitions": found.dead_transitions,
        "bounds": found.bounds,
    }
    if args.json:
        print_json({**counts, **findings})
    else:
        _describe(counts, found)


def _describe(counts: dict[str, int], found: Analysis) -> None:
    rows = [(name.replace("_", " "), f"{count:,}") for name, count in counts.items()]
    if found.deadlock is None:
        rows.append(("deadlock", "none"))
    else:
        when = f"after {_names(found.deadlock)}" if found.deadlock else "at once"
        rows.append(("deadlock", when))
    rows.append(("dead transitions", _names(found.dead_transitions) or "none"))
    by_bound = sorted(found.bounds, key=found.bounds.__getitem__, reverse=True)
    for bound, places in groupby(by_bound, key=found.bounds.__getitem__):
        rows.append((f"bound {bound:,}", _names(places)))
    for name, value in rows:
        print(f"{name:<17} {value}")


def _names(names: Iterable[str]) -> str:
    return " ".join(map(quote, names))
