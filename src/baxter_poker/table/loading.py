"""Reading a table file, with mistakes reported by line."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import yaml

from baxter_poker.errors import InputError
from baxter_poker.files import DATA, read_text
from baxter_poker.table.checks import problems
from baxter_poker.table.layout import Section, Table
from baxter_poker.table.placing import placed
from baxter_poker.yaml_file import Document, naming

VERSION = 2
"""Version 1 had no `robot`, and is read as it stands."""
MAX_BYTES = 64_000


def default_table_file(people: int = 1) -> Path:
    """The packaged file, or in a checkout the one that it is built from."""
    name = "table.yaml" if people == 1 else f"table-{people}.yaml"
    return DATA / name if (DATA / name).exists() else DATA.resolve().parents[2] / "config" / name


def load_table(path: Path | None = None, people: int = 1) -> Table:
    """Where everything really lies: the file's layout, moved by its calibration."""
    layout = load_layout(path, people)
    return placed(layout, layout.calibration)


def load_layout(path: Path | None = None, people: int = 1) -> Table:
    """The file as it is written."""
    path = path or default_table_file(people)
    with naming(path):
        layout = parse_table(read_text(path, MAX_BYTES))
    if (seats := len(layout.peoples_rows)) < people:
        raise InputError(
            f"{path} seats only {seats} of the {people} people; "
            f"write a file for them all with `layout --people {people}`"
        )
    return layout


def parse_table(text: str) -> Table:
    # No key or value has a capital.
    document = Document(text.lower(), "a table file", "config/table.yaml")
    content = document.content
    version = content.get("version", VERSION)
    if str(version) not in ("1", str(VERSION)):
        message = f"version is {version!r}, and this release reads 1 and 2; upgrade baxter_poker"
        raise document.mistake("version", message)
    if "based_on" in content:
        if content.pop("based_on") != "default":
            raise document.mistake("based_on", "based_on can only be `default`; or remove it")
        content = _overlaid(yaml.safe_load(default_table_file().read_text()), content)
    table = document.convert(content, Table, Section)
    document.refuse_any(problems(table))
    return table


def _overlaid(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return {**base, **{key: _overlaid(base.get(key), new) for key, new in changes.items()}}
    return changes
