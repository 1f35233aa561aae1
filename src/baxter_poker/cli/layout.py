"""Write a table file for your own table and chips, with its drawing to scale and its mat."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

import msgspec

from baxter_poker.cli.options import add_number, add_people, whole_number
from baxter_poker.cli.output import print_json, say
from baxter_poker.errors import InputError
from baxter_poker.files import write_atomically
from baxter_poker.robot.calibration.mat import mat_pdf
from baxter_poker.robot.calibration.plan import plan_png
from baxter_poker.robot.planning.fitting import Top, fitted
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.table.chips import bank_float, describe, stock
from baxter_poker.table.loading import load_layout
from baxter_poker.table.saving import keep_a_copy, save_layout
from baxter_poker.table.stakes import with_chips

_LONGEST = 4.5  # metres


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "metres across Baxter by metres away from it, such as 1.2x0.8"
    add("--size", type=_size, required=True, metavar="WxD", help=about)
    add("--height", type=_metres, required=True, metavar="M", help="from the floor to the top")
    add_people(parser)
    about = "each colour and its worth; default: white=1,red=2,blue=10, and black=50 for several"
    add("--chips", type=_chips, default=(), metavar="NAME=N,...", help=about)
    add("--blinds", type=_blinds, metavar="SB/BB", help="default: one and two of the smallest chip")
    add_number(parser, "--buy-in", "default: 50 big blinds, or as many as the stacks hold")
    add("--out", type=Path, required=True, metavar="FILE", help="the .png and .pdf go beside it")


def run(args: argparse.Namespace) -> None:
    if args.out.is_dir() or args.out.suffix.lower() in (".png", ".pdf"):
        raise InputError(f"{args.out} cannot be the table file; name it as in --out table.yaml")
    top = Top(args.size[0], args.size[1], args.height)
    wanted = with_chips(load_layout(people=args.people), args.chips, args.blinds, args.buy_in)
    table = fitted(to_urdf(baxter_links(wanted.arms)), wanted, top)
    drawing, mat = args.out.with_suffix(".png"), args.out.with_suffix(".pdf")
    for file in (args.out, drawing, mat):
        if copy := keep_a_copy(file):
            say(f"The old {file.name} is kept as {copy}")
    save_layout(table, args.out)
    write_atomically(drawing, plan_png(table))
    write_atomically(mat, mat_pdf(table))
    stakes, chips = table.stakes, table.chips
    if args.json:
        files = {"table": args.out, "drawing": drawing, "mat": mat}
        print_json(
            {**{key: str(file) for key, file in files.items()}, **msgspec.to_builtins(stakes)}
        )
        return
    print(
        f"The blinds are {stakes.small_blind}/{stakes.big_blind}. Each player starts with "
        f"{stakes.buy_in}: {describe(chips, stock(chips, stakes.buy_in))}.\n"
        f"If Baxter deals, its bank needs {describe(chips, bank_float(chips))}.\n"
        f"Set the table up as in {drawing}, and print {mat} at its actual size.\n"
        f"Try it with: baxter-poker play --table {args.out}"
        + f" --people {args.people}"
        * (args.people > 1)
    )


def _metres(text: str) -> float:
    typed = re.fullmatch(r"\s*(\d*[.,]?\d+)\s*m?\s*", text)
    metres = float(typed[1].replace(",", ".")) if typed else 0
    if not 0 < metres <= _LONGEST:
        raise argparse.ArgumentTypeError(f"{text!r} is not a table's size in metres, such as 0.74")
    return metres


def _size(text: str) -> tuple[float, float]:
    width, depth = _pair(text, "[xX×*]", "1.2x0.8")
    return _metres(width), _metres(depth)


def _blinds(text: str) -> tuple[int, int]:
    small, big = map(whole_number(1), _pair(text, "/", "25/50"))
    return small, big


def _chips(text: str) -> list[tuple[str, int]]:
    # A comma before three digits and no letter is within a number, as in 1,000.
    entries = re.split(r",(?!\d{3}\s*(?:,|$))", text.strip(" ,"))
    pairs = (_pair(entry, "=", "green=25") for entry in entries)
    return [(colour.strip().lower(), whole_number(1)(value)) for colour, value in pairs]


def _pair(text: str, separator: str, example: str) -> tuple[str, str]:
    first, *rest = re.split(separator, text)
    if len(rest) != 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form {example}")
    return first, rest[0]
