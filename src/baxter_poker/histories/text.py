"""Streaming the lines of a history, however it was saved."""

from __future__ import annotations

import io
from functools import partial
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.files import sniff_encoding, unreadable

MAX_FILE_BYTES = 2_000_000_000
MAX_HAND_CHARACTERS = 250_000


class OversizeError(Exception):
    """The passage that starts at line `args[0]` is too long to be a hand."""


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
            yield from _decode(file)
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
            raise OversizeError(passage.line)
    yield passage


def _decode(file: io.BufferedReader) -> Iterator[str]:
    encoding = sniff_encoding(file.peek())
    # The first Windows-1252 byte may come long after the start, so each line is judged alone.
    wide = encoding.startswith(("utf-16", "utf-32"))
    encoding, errors = (encoding, "replace") if wide else ("utf-8", "surrogateescape")
    with io.TextIOWrapper(file, encoding, errors) as text:
        for line in iter(partial(text.readline, MAX_HAND_CHARACTERS + 1), ""):
            yield (line if line.isascii() else _mend(line)).rstrip("\n\x00\x1a")


def _mend(line: str) -> str:
    line = line.replace("\ufeff", "")
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line
