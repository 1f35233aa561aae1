"""Cutting a PHH file into its hands, so that a damaged one spoils no other."""

from __future__ import annotations

import re
import sys
from decimal import Decimal
from typing import Any, Iterable, Iterator

import msgspec

from baxter_poker.histories.record import BadHandError
from baxter_poker.histories.text import Passage, join_lines

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# A dotted name, or one that starts with an underscore, is a table inside a hand.
_HEADER = re.compile(r"""\s*\[\s*(?:([^\W_][\w-]*)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?$""")
_LONG_STRING = re.compile(r"""(?:[^#'"]|'[^']+'|"[^"]+")*?('{3}|"{3})""")
_JSON = msgspec.json.Decoder(float_hook=Decimal)


def split_sections(lines: Iterable[str]) -> Iterator[Passage]:
    """Each `[name]` section. A `.phh` file is one section, which has no name."""
    sections = join_lines(_mark_headers(lines))
    return (section for section in sections if section.name or _has_fields(section.lines))


def parse_fields(lines: list[str]) -> dict[str, Any]:
    """A section's fields, with exact decimals."""
    fields = _parse_plain(lines)
    if fields is not None:
        return fields
    try:
        return dict(tomllib.loads("\n".join(lines), parse_float=Decimal))
    except (ValueError, RecursionError) as error:
        raise BadHandError(f"it is cut off, or is not valid TOML; in this hand: {error}") from None


def _parse_plain(lines: list[str]) -> dict[str, Any] | None:
    """The usual `name = value` lines are JSON but for their quotes, which is far faster to read."""
    fields = {}
    for line in filter(None, lines):
        name, _, value = line.partition(" = ")
        if '"' in value or "\\" in value or not name.isidentifier() or name in fields:
            return None
        try:
            fields[name] = _JSON.decode(value.replace("'", '"'))
        except (msgspec.DecodeError, RecursionError):
            return None
    return fields


def _mark_headers(lines: Iterable[str]) -> Iterator[tuple[int, str | None, str]]:
    open_quotes = ""
    for number, line in enumerate(lines, 1):
        header = None if open_quotes or line[:1].isalpha() else _HEADER.match(line)
        if header:
            yield number, header[1] or header[2] or header[3] or "", ""
            continue
        if open_quotes:
            open_quotes = "" if line.count(open_quotes) % 2 else open_quotes
        elif "'''" in line or '"""' in line:
            opening = _LONG_STRING.match(line)
            open_quotes = opening[1] if opening and line.count(opening[1]) % 2 else ""
        yield number, None, line


def _has_fields(lines: list[str]) -> bool:
    return any(line.strip()[:1] not in ("", "#") for line in lines)
