"""What PIPE, WoPeD, SNAKES and TAPAAL add to PNML.

Whatever could change a net's behaviour is honoured, or else refused by name. So an element that is
not known to be harmless is refused too.
"""

from __future__ import annotations

from itertools import product
from typing import Iterator, Sequence

from baxter_poker.errors import InputError
from baxter_poker.petri.builder import parse_number
from baxter_poker.petri.markup import Element
from baxter_poker.petri.net import Arc

COLOURED = "this is a coloured net; unfold it into a place/transition net"

_ANYWHERE = "name label labels toolspecific description documentation comment"
_ON_A_PAGE = (
    "page net place transition arc referencePlace referenceTransition declaration "
    "token tokenclass definition rateparameter stategroup finalmarkings"
)
_KNOWN = {
    tag: {*_ANYWHERE.split(), *children.split()}
    for tag, children in {
        "net": _ON_A_PAGE,
        "page": _ON_A_PAGE,
        "place": "initialMarking finalMarking capacity type",
        "transition": "delay timed priority rate infiniteServer orientation",
        "arc": "inscription type arctype arcpath tagged",
    }.items()
}
_OF_COLOURS = ("declaration", "hlinitialMarking", "hlinscription", "condition", "guard")
_IN_TOOLS_PARTS = ("priority", "capacity", "guard", "inhibitor", "reset")
_HARMLESS_SETTINGS = {
    "invariant": ("< inf", "<inf"),
    "urgent": ("false",),
    "tagged": ("false",),
}
_ARC_TYPES = {
    "normal": Arc.INPUT,
    "test": Arc.TEST,
    "read": Arc.TEST,
    "inhibitor": Arc.INHIBITOR,
    "timed": Arc.INPUT,
    "tapnInhibitor": Arc.INHIBITOR,
}
_ANY_AGE = "[0,inf)"


def refuse_the_unsupported(element: Element, own_tool: str) -> None:
    if any(child.tag in _OF_COLOURS and child.children for child in element.children):
        raise InputError(COLOURED)
    for child in element.children if element.tag in _KNOWN else ():
        if child.tag not in _KNOWN[element.tag] and child.tag not in _OF_COLOURS:
            raise InputError(f"<{child.tag}> is not supported; model the net without it")
    for setting, harmless in _HARMLESS_SETTINGS.items():
        if element.value(setting, harmless[0]) not in harmless:
            raise InputError(f"{setting!r} is not supported; model the net without it")
    if element.first("type").attributes.get("domain", "universal") != "universal":
        raise InputError(COLOURED)
    for part in element.all("toolspecific"):
        tool = part.attributes.get("tool")
        for child in part.children if tool != own_tool else ():
            word = child.attributes.get("key", child.tag)
            if word in _IN_TOOLS_PARTS:
                raise InputError(f"{tool}'s {word!r} is not supported; model the net without it")


class Counts:
    """Markings and weights, for as long as they are all of one colour."""

    def __init__(self) -> None:
        self._colours: set[str] = set()

    def marking(self, place: Element) -> int:
        for multiset in place.first("initialMarking").all("multiset"):  # SNAKES
            items = multiset.all("item")
            return sum(
                _black_tokens(item.first("value")) * parse_number(item.value("multiplicity", "1"))
                for item in items
            )
        return self._count(place.value("initialMarking", "0"))

    def arc(self, arc: Element) -> tuple[Arc, int]:
        for form in arc.first("inscription").children:
            if form.tag not in ("text", "value", "toolspecific") or form.all("token"):
                return _snakes_arc(form)
        word = arc.first("type").attributes.get("value") or arc.value("type", "")
        word = word or arc.value("arctype", "normal")
        if word not in _ARC_TYPES:
            raise InputError(f"{word!r} arcs are not supported; use normal, test or inhibitor")
        inscription = arc.value("inscription", "1")
        if inscription.startswith(("[", "(")):  # TAPAAL
            if inscription.replace(" ", "") != _ANY_AGE:
                raise InputError(f"limits on a token's age are not supported; use {_ANY_AGE}")
            inscription = "1"
        return _ARC_TYPES[word], self._count(arc.attributes.get("weight", inscription))

    def _count(self, text: str) -> int:
        """PIPE writes a count for each colour, as in `Default,1,Red,0`."""
        if "#(" in text:
            raise InputError("weights that depend on the marking are not supported; use a number")
        words = [word.strip() for word in text.split(",")]
        if len(words) % 2 or words[0].isdigit():
            return parse_number(text)
        counts = dict(zip(words[::2], map(parse_number, words[1::2])))
        self._colours.update(colour for colour, count in counts.items() if count)
        if len(self._colours) > 1:
            raise InputError(COLOURED)
        return sum(counts.values())


def pipe_rank(transition: Element) -> int:
    """PIPE fires an immediate transition before any timed one, and then by its priority."""
    if transition.value("rate", "1").strip("0.") == "":
        raise InputError("a rate of zero is not supported; remove the transition")
    if transition.value("timed", "false") == "true":
        return -1
    return parse_number(transition.value("priority", "1"))


def priorities(ranks: dict[str, int]) -> Iterator[tuple[str, str]]:
    """Each rank over the next one down, from which the rest follow."""
    levels = [[name for name in ranks if ranks[name] == rank] for rank in {*ranks.values()}]
    levels.sort(key=lambda names: -ranks[names[0]])
    for higher, lower in zip(levels, levels[1:]):
        yield from product(higher, lower)


def unfold_subprocesses(objects: Sequence[tuple[str, Element]]) -> list[tuple[str, Element]]:
    """WoPeD's subprocess is a transition that stands for the page with its id.

    The transition and its arcs go. The page repeats the places at its edge, and they go too.
    """
    pages = {one.attributes.get("id") for _, one in objects if one.tag == "page" and one.all("net")}
    replaced = pages & {one.attributes.get("id") for _, one in objects if one.tag == "transition"}
    ends = [(one["source"], one["target"]) for _, one in objects if one.tag == "arc" and replaced]
    edge = {end for pair in ends if replaced.intersection(pair) for end in pair}
    # The main page has no name, and its places are the ones with the tokens.
    inner_first = sorted(objects, key=lambda item: not item[0])
    outermost = {one["id"]: one for _, one in inner_first if one.tag == "place" and edge}

    def goes(one: Element) -> bool:
        identifier = one.attributes.get("id")
        if one.tag == "arc":
            return bool(replaced.intersection(map(one.attributes.get, ("source", "target"))))
        if one.tag == "place":
            return identifier in edge and outermost[one["id"]] is not one
        return one.tag == "transition" and identifier in replaced

    return [(page, one) for page, one in objects if not goes(one)]


def _snakes_arc(form: Element) -> tuple[Arc, int]:
    if form.tag == "inhibitor":
        if form.first("condition").value("expression", "True") != "True":
            raise InputError(COLOURED)
        return Arc.INHIBITOR, sum(map(_black_tokens, form.first("annotation").children))
    if form.tag == "test":
        return Arc.TEST, sum(map(_black_tokens, form.children))
    if form.tag == "flush":
        raise InputError("'flush' arcs are not supported; use normal, test or inhibitor")
    return Arc.INPUT, _black_tokens(form)


def _black_tokens(form: Element) -> int:
    values = form.children if form.tag == "multiarc" else [form]
    if not all(value.tag == "value" and value.all("token") for value in values):
        raise InputError(COLOURED)
    return len(values)
