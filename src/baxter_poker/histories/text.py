"""Streaming the lines of a history, however it was saved."""

from __future__ import annotations

import io
import json
from functools import partial
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.files import decode, unreadable

MAX_FILE_BYTES = 2_000_000_000
MAX_HAND_CHARACTERS = 250_000


class OversizeError(Exception):
    """A passage is too long to be a hand. The message starts with its line number."""


class Passage(NamedTuple):
    """The lines of one hand."""

    name: str
    line: int
    lines: list[str]


def read_lines(path: Path) -> Iterator[str]:
    """Lines without their ends, or the byte-order marks that joining files leaves among them."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes; split it")
        with open(path, "rb") as file:
            encoding = json.detect_encoding(file.peek())
            errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
            with io.TextIOWrapper(file, encoding, errors) as text:
                for raw in iter(partial(text.readline, MAX_HAND_CHARACTERS + 1), ""):
                    line = raw.rstrip("\n\x00\x1a").replace("\ufeff", "")
                    # Joined files may differ in their encodings, so each line stands alone.
                    yield line if line.isascii() else decode(line.encode(errors="surrogateescape"))
    except OSError as error:
        raise unreadable(path, error) from None


def join_lines(lines: Iterable[tuple[int, str | None, str]]) -> Iterator[Passage]:
    """Gather numbered lines into passages. A line that comes with a name starts a new one."""
    passage, size = Passage("", 1, []), 0
    for number, name, line in lines:
        if name is not None:
            yield passage
            passage, size = Passage(name, number, []), 0
        passage.lines.append(line)
        size += len(line) + 1
        if size > MAX_HAND_CHARACTERS:
            raise OversizeError(
                f"{passage.line}: a hand is over the limit of {MAX_HAND_CHARACTERS:,} "
                "characters; remove it, or check that this is a hand history"
            )
    yield passage
