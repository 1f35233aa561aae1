"""Writing a calibration into a table file, and leaving the rest as its owner wrote it."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
import yaml

from baxter_poker.errors import InputError
from baxter_poker.files import read_bytes, read_text, write_atomically
from baxter_poker.table.layout import Placement
from baxter_poker.table.loading import MAX_BYTES, parse_table

_ENTRY = re.compile(r"^calibration *:.*(?:\n[ \t]+[^#\s].*)*", re.MULTILINE)


def calibration_line(placement: Placement) -> str:
    shift = ", ".join(f"{metres:.4f}" for metres in placement.shift)
    return f"calibration: {{shift: [{shift}], turn: {placement.turn:.2f}}}"


def save_calibration(source: Path, placement: Placement, target: Path) -> Path | None:
    """Save `source` as `target` with this calibration. Gives the copy made of an old `target`."""
    text = _with_line(read_text(source, MAX_BYTES), calibration_line(placement))
    target, backup = Path(os.path.realpath(target)), None
    if os.path.exists(target):
        names = (target.with_name(f"{target.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not os.path.lexists(name))
        write_atomically(backup, read_bytes(target, MAX_BYTES))
    write_atomically(target, text.encode())
    return backup


def _with_line(text: str, line: str) -> str:
    placement = msgspec.convert(yaml.safe_load(line)["calibration"], Placement)
    wanted = msgspec.structs.replace(parse_table(text), calibration=placement)
    edited = _ENTRY.sub(line, text) if _ENTRY.search(text) else f"{text.rstrip()}\n\n{line}\n"
    with suppress(InputError):
        if parse_table(edited) == wanted:
            return edited
    # A file in another of YAML's styles, such as JSON, is written out afresh.
    plain = msgspec.json.decode(msgspec.json.encode(wanted))
    return yaml.safe_dump(plain, default_flow_style=None, sort_keys=False)
