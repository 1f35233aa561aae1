"""Writing PNML. A net without time, labels, tests or inhibitors is a standard P/T net."""

from __future__ import annotations

import re
from itertools import count
from typing import Iterable, Iterator

from baxter_poker.errors import InputError
from baxter_poker.petri.markup import UNWRITABLE, element, escape
from baxter_poker.petri.net import ANY_TIME, Arc, Interval, Net, Place, Transition
from baxter_poker.petri.pnml_reader import CLOSURES, TOOL, VERSION

_GRAMMAR = "http://www.pnml.org/version-2009/grammar/"
_ID = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


def format_pnml(net: Net) -> str:
    ids = _Ids(net)
    page = [_place(ids.places[name], name, place) for name, place in net.places.items()]
    page += [_transition(ids.transitions[name], name, one) for name, one in net.transitions.items()]
    page += _arcs(net, ids)
    extras = [
        element("priority", higher=ids.transitions[higher], lower=ids.transitions[lower])
        for higher, lower in sorted(net.priorities)
    ]
    extras += [
        element("note", _exact(text), name=_writable(name), boxed=str(boxed).lower())
        for name, boxed, text in net.notes
    ]
    body = [_annotation("name", net.name), element("page", _lines(page, 3), id=ids.fresh("page"))]
    body += [_ours(_lines(extras, 3))] if extras else []
    whole = element("net", _lines(body, 2), id=ids.fresh("net"), type=_GRAMMAR + "ptnet")
    document = element("pnml", _lines([whole], 1), xmlns=_GRAMMAR + "pnml")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'


class _Ids:
    """A node's id is its name, where XML allows that."""

    def __init__(self, net: Net) -> None:
        self._taken = {*net.places, *net.transitions}
        self._numbers = count(1)
        self.places = {
            name: name if _ID.fullmatch(name) else self.fresh("p") for name in net.places
        }
        self.transitions = {
            name: name if _ID.fullmatch(name) and name not in net.places else self.fresh("t")
            for name in net.transitions
        }

    def fresh(self, prefix: str) -> str:
        candidates = (f"{prefix}{number}" for number in self._numbers)
        return next(one for one in candidates if one not in self._taken)


def _place(identifier: str, name: str, place: Place) -> str:
    marking = _annotation("initialMarking", str(place.tokens)) if place.tokens else ""
    return element("place", *_description(name, place), marking, id=identifier)


def _transition(identifier: str, name: str, transition: Transition) -> str:
    delay = _delay(transition.interval) if transition.interval != ANY_TIME else ""
    return element("transition", *_description(name, transition), delay, id=identifier)


def _description(name: str, node: Place | Transition) -> Iterator[str]:
    yield _annotation("name", name)
    if node.label:
        yield _annotation("label", node.label)
    if node.module:
        yield _ours(element("module", _exact(node.module)))


def _delay(interval: Interval) -> str:
    earliest, latest, open_start, open_end = interval
    ends = (open_start, open_end or latest is None)
    [closure] = (word for word, openness in CLOSURES.items() if openness == ends)
    end = element("ci", "infty") if latest is None else element("cn", str(latest))
    attributes = {"xmlns": "http://www.w3.org/1998/Math/MathML", "closure": closure}
    return element("delay", element("interval", element("cn", str(earliest)), end, **attributes))


def _arcs(net: Net, ids: _Ids) -> Iterator[str]:
    for name, transition in net.transitions.items():
        for place, kind, weight in transition.arcs():
            ends = ids.places[place], ids.transitions[name]
            source, target = reversed(ends) if kind is Arc.OUTPUT else ends
            parts = [_annotation("inscription", str(weight))] if weight != 1 else []
            if kind in (Arc.TEST, Arc.INHIBITOR):
                parts.append(element("type", value=kind.value))
            yield element("arc", *parts, id=ids.fresh("arc"), source=source, target=target)


def _annotation(tag: str, text: str) -> str:
    spacing = {} if text and text == text.strip() else {"xml:space": "preserve"}
    return element(tag, element("text", _exact(text), **spacing))


def _ours(markup: str) -> str:
    return element("toolspecific", markup, tool=TOOL, version=VERSION)


def _lines(elements: Iterable[str], depth: int) -> str:
    return "".join(f"\n{'  ' * depth}{one}" for one in elements) + f"\n{'  ' * (depth - 1)}"


def _exact(text: str) -> str:
    return escape(_writable(text))


def _writable(text: str) -> str:
    if UNWRITABLE.search(text):
        raise InputError(f"PNML cannot hold the control character in {text!r}; take it out")
    return text
