"""Results on standard output, as JSON or for people; anything else on standard error."""

from __future__ import annotations

import json
import sys
from math import inf
from typing import Iterable, Mapping, Sequence


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def beside_paper(
    name: str, paper: float | None, measured: tuple[float, float]
) -> dict[str, object]:
    """The keys that a row of `reproduce --json` starts with. JSON has no infinite interval."""
    mean, ci95 = measured
    return {"name": name, "paper": paper, "measured": mean, "ci95": ci95 if ci95 < inf else None}


def print_figures(figures: Mapping[str, object]) -> None:
    print_table(("", ""), ((key.replace("_", " "), str(value)) for key, value in figures.items()))


def say(line: object) -> None:
    print(line, file=sys.stderr, flush=True)


def warn(problem: object) -> None:
    say(printable(f"baxter-poker: {problem}"))


def printable(text: str) -> str:
    """Names come from strangers' files, so they must not be able to steer the terminal."""
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
    encoding = sys.stdout.encoding or "utf-8"
    return shown.encode(encoding, "backslashreplace").decode(encoding)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is set to the left and the others, being numbers, to the right."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for name, *cells in lines:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:]))
        print("  ".join([name.ljust(widths[0]), *figures]).rstrip())
