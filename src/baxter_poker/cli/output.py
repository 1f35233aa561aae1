"""Results on standard output, as JSON or as a table."""

from __future__ import annotations

import json
from typing import Iterable, Sequence


def print_json(result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is set to the left and the others, being numbers, to the right."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for name, *cells in lines:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:]))
        print("  ".join([name.ljust(widths[0]), *figures]).rstrip())
