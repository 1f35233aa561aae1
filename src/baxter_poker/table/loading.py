"""Reading a table file, with mistakes reported by line."""

from __future__ import annotations

import difflib
import re
from pathlib import Path
from typing import Any, Iterator

import msgspec
import yaml

from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_text
from baxter_poker.table.checks import problems
from baxter_poker.table.layout import Section, Table
from baxter_poker.table.placing import placed

VERSION = 2
"""Version 1 had no `robot`, and is read as it stands."""
MAX_BYTES = 64_000


def default_table_file() -> Path:
    """The packaged file, or in a checkout the one that it is built from."""
    packaged = DATA / "table.yaml"
    return packaged if packaged.exists() else DATA.resolve().parents[2] / "config" / "table.yaml"


def load_table(path: Path | None = None) -> Table:
    """Where everything really lies: the file's layout, moved by its calibration."""
    layout = load_layout(path)
    return placed(layout, layout.calibration)


def load_layout(path: Path | None = None) -> Table:
    """The file as it is written."""
    path = path or default_table_file()
    try:
        return parse_table(read_text(path, MAX_BYTES))
    except _LineError as mistake:
        raise InputError(f"{path}, {mistake}") from None


class _LineError(InputError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line + 1}: {message}")


def parse_table(text: str) -> Table:
    # YAML forbids tabs and knows no other spaces, but editors and web pages supply both.
    text = text.replace("\u00a0", " ").replace("\u2212", "-").expandtabs(2)
    root, content = _parse_yaml(text.lower())  # no key or value has a capital
    lines = dict(_key_lines(root, "", set()))
    version = content.get("version", VERSION)
    if str(version) not in ("1", str(VERSION)):
        message = f"version is {version!r}, and this release reads 1 and 2; upgrade baxter_poker"
        raise _LineError(lines.get("version", 0), message)
    if content.get("based_on") == "default":
        del content["based_on"]
        content = _overlaid(yaml.safe_load(default_table_file().read_text()), content)
    try:
        table = msgspec.convert(content, Table, strict=False)
    except msgspec.ValidationError as error:
        raise _explain(str(error), lines) from None
    for key, problem in problems(table):
        raise _LineError(_line_of(key, lines), f"{key} {problem}")
    return table


def _overlaid(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return {**base, **{key: _overlaid(base.get(key), new) for key, new in changes.items()}}
    return changes


def _parse_yaml(text: str) -> tuple[yaml.Node, dict[str, Any]]:
    try:
        loader = yaml.SafeLoader(text)
        root = loader.get_single_node()
        content = root and loader.construct_document(root)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        message = f"not YAML ({problem}); check brackets, colons and indentation"
        raise _LineError(mark.line if mark else 0, message) from None
    if root is None or not isinstance(content, dict):
        raise _LineError(0, "not a table file; start from a copy of config/table.yaml")
    return root, content


def _key_lines(node: yaml.Node, path: str, visited: set[int]) -> Iterator[tuple[str, int]]:
    """The line of every key, under names such as `chips.stacks[0].at`."""
    if id(node) in visited:  # aliases can repeat a node without end
        return
    visited.add(id(node))
    children = {}
    if isinstance(node, yaml.SequenceNode):
        children = {f"{path}[{i}]": (item, item) for i, item in enumerate(node.value)}
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            name = f"{path}.{key.value}".lstrip(".")
            if name in children:
                raise _LineError(key.start_mark.line, f"{name} is given twice; keep one")
            children[name] = key, value
    for name, (key, value) in children.items():
        yield name, key.start_mark.line
        yield from _key_lines(value, name, visited)


def _line_of(key: str, lines: dict[str, int]) -> int:
    while key and key not in lines:
        key = key[: max(key.rfind("."), key.rfind("["), 0)]
    return lines.get(key, 0)


def _explain(error: str, lines: dict[str, int]) -> _LineError:
    complaint, _, where = error.partition(" - at `$")
    parent = where.strip(".`")
    field = re.search(r"(unknown|missing required) field `(.*)`", complaint, re.DOTALL)
    if not field:
        complaint = complaint.replace("`", "").replace("array", "a list").replace("enum ", "")
        message = f"{parent or 'a key'} is wrong ({complaint}); compare it with config/table.yaml"
        return _LineError(_line_of(parent, lines), message)
    key = f"{parent}.{field[2]}".lstrip(".")
    if field[1] != "unknown":
        return _LineError(_line_of(key, lines), f"{key} is missing; copy it from config/table.yaml")
    known = {name for section in Section.__subclasses__() for name in section.__struct_fields__}
    close = difflib.get_close_matches(field[2], sorted(known - {field[2]}), n=1)
    remedy = f"did you mean {close[0]!r}?" if close else "remove it"
    return _LineError(_line_of(key, lines), f"unknown key {key!r}; {remedy}")
