"""Reading a table file, with mistakes reported by line."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import yaml

from baxter_poker.files import DATA, read_text
from baxter_poker.table.checks import problems
from baxter_poker.table.layout import Section, Table
from baxter_poker.table.placing import placed
from baxter_poker.yaml_file import Document, naming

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
    with naming(path):
        return parse_table(read_text(path, MAX_BYTES))


def parse_table(text: str) -> Table:
    # No key or value has a capital.
    document = Document(text.lower(), "a table file", "config/table.yaml")
    content = document.content
    version = content.get("version", VERSION)
    if str(version) not in ("1", str(VERSION)):
        message = f"version is {version!r}, and this release reads 1 and 2; upgrade baxter_poker"
        raise document.mistake("version", message)
    if content.get("based_on") == "default":
        del content["based_on"]
        content = _overlaid(yaml.safe_load(default_table_file().read_text()), content)
    table = document.convert(content, Table, Section)
    document.refuse_any(problems(table))
    return table


def _overlaid(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return {**base, **{key: _overlaid(base.get(key), new) for key, new in changes.items()}}
    return changes
