"""Play a bag through the vision node's perception, and say where it now reads otherwise."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any

from baxter_poker.cli.output import print_json
from baxter_poker.errors import InputError
from baxter_poker.ros.launching.launcher import ros_available


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bag", type=Path, metavar="BAG", help="recorded with bag_frames:=true")


def run(args: argparse.Namespace) -> int:
    if not ros_available():
        raise InputError("reading a bag needs ROS; use ./run, or source the catkin workspace")
    from baxter_poker.ros.looks.rereading import reread

    looks = differences = 0
    for look in reread(args.bag):
        looks, differences = looks + 1, differences + (not look.same)
        when = f"{look.seconds:8.1f} s  {look.request:<7}"
        if args.json:
            print_json(look._asdict())
        elif not look.same:
            print(f"{when} DIFFERS: was {_words(look.recorded)}, is now {_words(look.today)}")
        elif look.request == "read":
            print(f"{when} {_words(look.today)}")
    if not args.json:
        print(f"Looks: {looks}. Different: {differences}.")
    return 1 if differences else 0


def _words(answer: Any) -> str:
    if isinstance(answer, dict) and "cards" in answer:
        return " ".join(answer["cards"]) or f"unsure ({answer['doubt']})"
    return "unsure" if answer is None else json.dumps(answer)
