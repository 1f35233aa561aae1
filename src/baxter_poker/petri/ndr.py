"""The `.ndr` format, in which TINA's editor saves a drawing: a line for each node and edge."""

from __future__ import annotations

import re

from baxter_poker.errors import InputError
from baxter_poker.petri.builder import NetBuilder, NetFileError, parse_number
from baxter_poker.petri.net import Arc, Interval, Net, Note
from baxter_poker.petri.tina import ARC_SIGNS, NO_STOPWATCHES, parse_count, unquote

_WORD = re.compile(r"\{(?:[^{}\\]|\\.)*\}|\S+")
_FIRST_LINE = re.compile(r"^[ \t]*([^#\s].*)", re.MULTILINE)
_NODE = re.compile(r"[ptn]\s+-?[\d.]+\s")
_EDGE = re.compile(r"(\?-|[?*]|!-?|)(.*)")


def is_ndr(text: str) -> bool:
    first = _FIRST_LINE.search(text)
    return bool(first and _NODE.match(first[1]))


def parse_ndr(text: str, source: str = "the net") -> Net:
    """Read a net, less its layout. An error names `source` and the line."""
    net, number = NetBuilder(), 1
    try:
        for number, line in enumerate(text.split("\n"), 1):  # noqa: B007
            if line.strip() and not line.lstrip().startswith("#"):
                _declare(net, *map(unquote, _WORD.findall(line)))
        return net.build()
    except InputError as error:
        raise NetFileError(source, number, str(error)) from None


def _declare(net: NetBuilder, kind: str, *words: str) -> None:
    """The words that are not used are positions, and the sides on which texts are anchored."""
    form = kind, len(words)
    if form in (("p", 5), ("p", 7)):
        net.place(words[2]).add_tokens(parse_count(words[3]))
        net.place(words[2]).label = words[5] if len(words) == 7 else ""
    elif form == ("t", 6):
        net.transition(words[2]).restrict(_interval(words[3], words[4]))
    elif form == ("t", 9):
        net.transition(words[2]).restrict(_interval(words[4], words[5]))
        net.transition(words[2]).label = words[7]
    elif form in (("e", 4), ("e", 8)):
        _connect(net, words[0], words[1 if len(words) == 4 else 3], words[-2])
    elif form == ("n", 5):
        net.notes.append(Note(words[2], words[3] == "1", words[4]))
    elif kind == "h" and words:
        net.name = words[0]
    else:
        raise InputError("this is not a line of a .ndr file; save the net from TINA again")


def _interval(earliest: str, latest: str) -> Interval:
    """A minus sign marks an open end."""
    start, open_start = parse_number(earliest.lstrip("-")), earliest.startswith("-")
    if latest == "w":
        return Interval(start, None, open_start)
    return Interval(start, parse_number(latest.lstrip("-")), open_start, latest.startswith("-"))


def _connect(net: NetBuilder, source: str, target: str, inscription: str) -> None:
    sign, weight = _EDGE.findall(inscription)[0]
    if sign.startswith("!"):
        raise InputError(NO_STOPWATCHES)
    if source in net.places and target in net.transitions:
        net.connect(source, target, ARC_SIGNS[sign or "*"], parse_count(weight))
    elif source in net.transitions and target in net.places and not sign:
        net.connect(target, source, Arc.OUTPUT, parse_count(weight))
    elif source in net.transitions and target in net.transitions and not sign:
        net.prioritise(source, target)
    else:
        raise InputError(f"no such edge can join {source!r} to {target!r}; check both nodes")
