"""Writing values into a table file, and leaving the rest as its owner wrote it."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from textwrap import indent
from typing import Any, Iterator, Tuple

import msgspec
import yaml

from baxter_poker.errors import InputError
from baxter_poker.files import read_bytes, read_text, write_atomically
from baxter_poker.table.layout import MeasuredRobot, Placement, Table
from baxter_poker.table.loading import MAX_BYTES, VERSION, default_table_file, parse_table

_Edit = Tuple[int, int, str]
"""Where a stretch of the text starts and ends, and what takes its place."""

_ONE_LINE = 1000
_LARGEST_COPY = 10**8


def calibration_entries(placement: Placement, robot: MeasuredRobot | None = None) -> dict[str, Any]:
    """The keys that a calibration sets. With no `robot`, the file's own is left alone."""
    shift = [round(metres, 4) for metres in placement.shift]
    entries = {"calibration": {"shift": shift, "turn": round(placement.turn, 2)}}
    if robot is None:
        return entries
    arms = {
        side: {key: value for key, value in arm.items() if value not in (None, [])}
        for side, arm in _plain(robot).items()
    }
    return {**entries, "robot": arms}


def as_line(value: Any) -> str:
    """In YAML's flow style."""
    listed = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=_ONE_LINE)
    return listed.strip()[1:-1]


def save_calibration(
    source: Path, placement: Placement, target: Path, robot: MeasuredRobot | None = None
) -> Path | None:
    """Save `source` as `target` with this calibration. Gives the copy made of an old `target`."""
    entries = {"version": VERSION, **calibration_entries(placement, robot)}
    text = _with_entries(read_text(source, MAX_BYTES), entries)
    target = Path(os.path.realpath(target))
    backup = keep_a_copy(target)
    write_atomically(target, text.encode())
    return backup


def save_layout(layout: Table, target: Path) -> None:
    """With the shipped file's comments."""
    entries = json.loads(msgspec.json.encode(layout), parse_float=lambda n: round(float(n), 4))
    del entries["robot"], entries["person_zone_turn"], entries["arms"]["lag"]
    write_atomically(target, _with_entries(default_table_file().read_text(), entries).encode())


def keep_a_copy(file: Path) -> Path | None:
    """Under a name that is new. Gives None if there is no such file."""
    if not os.path.exists(file):
        return None
    names = (file.with_name(f"{file.name}.{number}.bak") for number in count(1))
    backup = next(name for name in names if not os.path.lexists(name))
    write_atomically(backup, read_bytes(file, _LARGEST_COPY))
    return backup


def _with_entries(text: str, entries: dict[str, Any]) -> str:
    afresh = _as_block({**_plain(parse_table(text)), **entries})
    wanted = parse_table(afresh)
    edited = text.rstrip().expandtabs(2) + "\n"
    root: Any = yaml.compose(edited.replace("\u00a0", " "))
    for start, end, words in reversed(list(_edits(edited, root, entries))):
        edited = edited[:start] + words + edited[end:]
    with suppress(InputError):
        if parse_table(edited) == wanted:
            return edited
    return afresh  # the file is in another of YAML's styles, such as JSON


def _edits(text: str, mapping: yaml.Node, entries: dict[str, Any]) -> Iterator[_Edit]:
    """Only values are replaced, so that the comments beside them stay."""
    missing = dict(entries)
    for key, node in mapping.value:
        if key.value.lower() not in missing:
            continue
        value = missing.pop(key.value.lower())
        if isinstance(node, yaml.MappingNode) and not node.flow_style:
            yield from _edits(text, node, value)
        elif isinstance(node, yaml.SequenceNode) and not node.flow_style:
            next_item = f"\n{' ' * node.start_mark.column}- "
            yield node.value[0].start_mark.index, _end(node), next_item.join(map(as_line, value))
        else:
            yield key.end_mark.index, _end(node), f": {as_line(value)}"
    if missing:
        column = mapping.value[0][0].start_mark.column
        end = text.index("\n", _end(mapping)) + 1 if column else len(text)
        yield end, end, indent(_as_block(missing), " " * column)


def _end(node: yaml.Node) -> int:
    """A block's own end lies beyond any comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(node, yaml.MappingNode) else last)
    return int(node.end_mark.index)


def _as_block(entries: dict[str, Any]) -> str:
    return yaml.safe_dump(entries, default_flow_style=None, sort_keys=False, width=_ONE_LINE)


def _plain(section: msgspec.Struct) -> Any:
    return msgspec.json.decode(msgspec.json.encode(section))
