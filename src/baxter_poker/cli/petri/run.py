"""Fire a net's transitions: at random from a seed, as listed, or as you choose them."""

from __future__ import annotations

import argparse
import re
import sys
from fractions import Fraction
from itertools import islice, zip_longest
from random import Random
from typing import Iterator

from baxter_poker.cli.options import add_number, add_seed
from baxter_poker.cli.output import print_json, say
from baxter_poker.cli.petri.source import add_net, add_tokens, open_net
from baxter_poker.errors import InputError
from baxter_poker.petri.engine import Engine, Run
from baxter_poker.petri.net import Marking, Net
from baxter_poker.petri.schedule import schedule
from baxter_poker.petri.tina import quote

_RANDOM_STEPS = 100
_PROMPT = "Fire which? (Enter: the first; 2@5: the second, at time 5; Ctrl-D: stop) "


def configure(parser: argparse.ArgumentParser) -> None:
    add_net(parser)
    add_tokens(parser)
    add_seed(parser)
    add_number(parser, "--steps", f"default: {_RANDOM_STEPS} at random", least=0, most=10**12)
    parser.add_argument("--untimed", action="store_true", help="ignore the intervals")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--fire", nargs="+", metavar="T", help="fire these, in this order")
    how.add_argument("--choose", action="store_true", help="ask which to fire at each step")


def run(args: argparse.Namespace) -> None:
    net = open_net(args).without_time() if args.untimed else open_net(args)
    running = Engine(net).start()
    at_random = not (args.fire or args.choose)
    most = _RANDOM_STEPS if at_random and args.steps is None else args.steps
    steps = []
    if not args.json:
        print(f"{'time':>6}  start: {_spell(running.marking)}")
    for name in islice(_firings(net, running, args), most):
        time, marking = running.now, running.marking
        if args.json:
            steps.append({"time": float(time), "transition": name, "marking": marking})
        else:
            print(f"{time!s:>6}  {quote(name)}: {_spell(marking)}", flush=args.choose)
    choices = running.choices()
    if args.json:
        ending = {"marking": running.marking, "choices": choices, "deadlock": not choices}
        print_json({"steps": steps, **ending})
    else:
        print(f"Next: {' '.join(map(quote, choices))}" if choices else "Nothing more can fire.")


def _firings(net: Net, running: Run, args: argparse.Namespace) -> Iterator[str]:
    if args.fire:
        for name, time in zip_longest(args.fire, schedule(net, args.fire)):
            running.fire(name, time)
            yield name
    elif args.choose:
        yield from iter(lambda: _ask_and_fire(running), None)
    else:
        rng = Random(args.seed)
        yield from iter(lambda: running.step(rng), None)


def _ask_and_fire(running: Run) -> str | None:
    """None once there is no choice, or no more input."""
    while choices := running.choices():
        menu = "  ".join(f"{number}) {quote(name)}" for number, name in enumerate(choices, 1))
        print(f"{menu}\n{_PROMPT}", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line:
            print(file=sys.stderr)
            break
        answer, *time = re.split(r"@\s*(\d{1,15}(?:\.\d{1,9})?)$", line.strip())
        spellings = {str(number): name for number, name in enumerate(choices, 1)}
        spellings.update((quote(name), name) for name in choices if not name.isdigit())
        name = spellings.get(answer.strip() or "1", answer.strip())
        try:
            running.fire(name, Fraction(time[0]) if time else None)
        except InputError as error:
            say(error)
        else:
            return name
    return None


def _spell(marking: Marking) -> str:
    places = (quote(place) + (f"*{count}" if count > 1 else "") for place, count in marking.items())
    return " ".join(places) or "(no tokens)"
