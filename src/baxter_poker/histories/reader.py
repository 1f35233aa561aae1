"""Reading hand histories from files and folders, one hand at a time."""

from __future__ import annotations

import os
import re
from itertools import chain
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.histories import acpc, phh, sections, stars, stars_text
from baxter_poker.histories.record import BadHandError, HandRecord, Problem
from baxter_poker.histories.text import OversizeError, Passage, read_lines

SUFFIXES = (".phh", ".phhs", ".txt", ".log")
"""The files that are read in a folder. One that is named outright may have any name."""

_OPENING_CHARACTERS = 20_000
_PHH = re.compile(r"""^[ \t]*["']?(?:variant|starting_stacks|actions)["']?[ \t]*=""", re.MULTILINE)
_OTHER_FORMATS = {
    "an 888poker history": r"888poker|Cassava Hand History|Pacific Poker",
    "a Full Tilt Poker history": r"Full ?Tilt ?Poker",
    "a PartyPoker history": r"\*{5} Hand History [Ff]or Game",
    "a Winamax history": r"Winamax Poker",
    "a GGPoker history with no posts in it": r"(?m)^Poker Hand #",
    "an Ignition or Bovada history": r"(?m)^(?:Ignition|Bovada|Bodog)\S* Hand #",
    "an iPoker history": r"<session sessioncode|<game gamecode",
    "a Merge history": r"<description type=",
    "a Microgaming history": r"<Game hhversion",
    "an Ongame history": r"\*{5} History for hand",
    "an Absolute Poker history": r"(?m)^Stage #\d",
    "a Winning Poker Network history": r"(?m)^Game started at:|^(?:Game )?Hand #\d+ - ",
    "a PokerStars tournament summary, which has no hands": r"PokerStars Tournament #",
    "a PokerStars history that is not in English": r"(?m)^.{0,30}PokerStars.{0,30}\d{9}",
    "an archive": r"\A(?:PK\x03\x04|\x1f.\x08|7z¼|Rar!)",
}

Report = Callable[[Problem], None]


class _Format(NamedTuple):
    split: Callable[[Iterable[str]], Iterator[Passage]]
    parse: Callable[[Passage], HandRecord]


class _NoHistoryError(InputError):
    """A file is of no site or format that we know."""


def read_hands(paths: Iterable[Path], report: Report) -> Iterator[HandRecord]:
    """The hands in PHH, PokerStars and ACPC files, and in folders of them.

    A hand that cannot be used is passed to `report`, as is a file in a folder. A file in `paths`
    that cannot be used raises `InputError`.
    """
    for path in paths:
        for _, _, record in locate_hands(path, report):
            yield record


def locate_hands(path: Path, report: Report) -> Iterator[tuple[Path, int, HandRecord]]:
    """As `read_hands`, for one file or folder, giving each hand's file and line as well."""
    if not os.path.isdir(path):
        yield from _read_file(path, report)
        return
    files = list(_files_in(path, report))
    if not files:
        raise InputError(f"{path} holds no {', '.join(SUFFIXES)} files; name the files to read")
    for file in files:
        try:
            yield from _read_file(file, report)
        except InputError as error:
            # Most logs, such as those in a game's folder, were never meant for us.
            if not (isinstance(error, _NoHistoryError) and file.suffix.lower() == ".log"):
                report(Problem(file, 0, str(error)))


def _files_in(folder: Path, report: Report) -> Iterator[Path]:
    def complain(error: OSError) -> None:
        report(Problem(folder, 0, f"cannot read {error.filename}: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=complain):
        folders[:] = sorted((name for name in folders if name[0] != "."), key=_natural_order)
        for name in sorted(names, key=_natural_order):
            if name.lower().endswith(SUFFIXES) and name[0] != ".":
                yield Path(parent, name)


def _natural_order(name: str) -> str:
    """Puts 2.phh before 10.phh."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _read_file(path: Path, report: Report) -> Iterator[tuple[Path, int, HandRecord]]:
    lines = read_lines(path)
    opening = _opening(lines)
    split, parse = _format(path, "\n".join(opening))
    try:
        for passage in split(chain(opening, lines)):
            hand = f"hand {passage.name}" if passage.name else "the hand"
            try:
                record = parse(passage)
            except BadHandError as error:
                report(Problem(path, passage.line, f"skipped {hand}: {error}"))
                continue
            if record.doubt:
                report(Problem(path, passage.line, f"kept {hand}, but {record.doubt}"))
            yield path, passage.line, record
    except OversizeError as error:
        raise InputError(f"{path}:{error}") from None


def _opening(lines: Iterator[str]) -> list[str]:
    opening, size = [], 0
    for line in lines:
        opening.append(line)
        size += len(line) + 1
        if size > _OPENING_CHARACTERS:
            break
    return opening


def _format(path: Path, opening: str) -> _Format:
    """Tell the formats apart by content, and refuse anything else by name."""
    if _PHH.search(opening):
        return _Format(sections.split_sections, phh.parse_hand)
    if stars_text.has_the_wording(opening):
        return _Format(stars_text.split_hands, stars.parse_hand)
    if acpc.HAND.search(opening):
        return _Format(acpc.split_hands, acpc.parse_hand)
    remedy = "give PHH files, text in PokerStars' English wording, or ACPC logs"
    for name, sign in _OTHER_FORMATS.items():
        if re.search(sign, opening):
            raise InputError(f"{path} is {name}; {remedy}")
    what = "not a hand history that can be read" if opening.strip() else "empty"
    raise _NoHistoryError(f"{path} is {what}; {remedy}")
