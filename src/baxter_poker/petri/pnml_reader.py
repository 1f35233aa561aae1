"""Reading place/transition nets in PNML (ISO/IEC 15909-2), and its common dialects."""

from __future__ import annotations

from typing import Iterator

from baxter_poker.errors import InputError
from baxter_poker.petri.builder import NetBuilder, NetFileError, parse_number
from baxter_poker.petri.markup import Element, parse_xml
from baxter_poker.petri.net import Arc, Interval, Net, Note

TOOL, VERSION = "baxter_poker", "1"
"""Our `toolspecific` elements hold what PNML has no word for: modules, priorities and notes."""
CLOSURES = {
    "closed": (False, False),
    "closed-open": (False, True),
    "open-closed": (True, False),
    "open": (True, True),
}

_NODES = ("place", "transition")
_REFERENCES = ("referencePlace", "referenceTransition")
_COLOURED = ("declaration", "hlinitialMarking", "hlinscription", "condition")
_ARC_TYPES = {"normal": Arc.INPUT, "test": Arc.TEST, "read": Arc.TEST, "inhibitor": Arc.INHIBITOR}


def parse_pnml(text: str, source: str = "the net") -> Net:
    """Read a net. An error names `source` and the line."""
    reader = _Reader()
    root = parse_xml(text, source, skip=("graphics",))
    try:
        return reader.read(root)
    except InputError as error:
        raise NetFileError(source, reader.line, str(error)) from None


class _Reader:
    def __init__(self) -> None:
        self.line = 1
        self._net = NetBuilder()
        self._by_id: dict[str, Element] = {}
        self._names: dict[str, str] = {}

    def read(self, root: Element) -> Net:
        nets = [root] if root.tag == "net" else root.all("net")
        if len(nets) != 1:
            raise InputError(f"the file holds {len(nets)} PNML nets; give a file with one")
        [net] = nets
        self._visit(net)
        objects = list(_flatten(net))
        self._index([one for _, one in objects if one.tag in _NODES + _REFERENCES])
        nodes = [(page, one) for page, one in objects if one.tag in _NODES]
        several_pages = len({page for page, _ in nodes}) > 1
        for page, node in nodes:
            self._read_node(node, page if several_pages else "")
        for _, one in objects:
            if one.tag == "arc":
                self._read_arc(one)
        self._read_extras(net)
        return self._net.build()

    def _index(self, nodes: list[Element]) -> None:
        """Nodes go by their names if those tell them apart, and otherwise by their ids."""
        for node in nodes:
            if self._by_id.setdefault(self._visit(node)["id"], node) is not node:
                raise InputError(f"the id {node['id']!r} is used twice; give each node its own")
        for tag in _NODES:
            names = {one["id"]: _value(one, "name", one["id"]) for one in nodes if one.tag == tag}
            distinct = len(set(names.values())) == len(names)
            self._names.update(names if distinct else zip(names, names))

    def _read_node(self, node: Element, page: str) -> None:
        name = self._names[self._visit(node)["id"]]
        self._net.module = " ".join(_value(_ours(node), "module", page).split())
        unused_name = _value(node, "name", name)
        label = _value(node, "label", "" if unused_name == name else unused_name)
        if node.tag == "place":
            if _value(node, "capacity", "0") != "0":
                raise InputError("capacities are not supported; add a place for the free room")
            self._net.place(name).label = label
            self._net.place(name).add_tokens(_count(node, "initialMarking", 0))
            return
        self._net.transition(name).label = label
        for interval in node.first("delay").all("interval"):
            self._net.transition(name).restrict(_interval(interval))

    def _read_arc(self, arc: Element) -> None:
        source, target = self._resolve(self._visit(arc)["source"]), self._resolve(arc["target"])
        if source.tag == target.tag:
            raise InputError(f"an arc joins two {source.tag}s; join a place and a transition")
        kind = _arc_type(arc)
        if source.tag == "transition":
            if kind is not Arc.INPUT:
                raise InputError(f"{kind.value} arcs cannot lead to a place; turn this one round")
            source, target, kind = target, source, Arc.OUTPUT
        place, transition = self._names[source["id"]], self._names[target["id"]]
        self._net.connect(place, transition, kind, _count(arc, "inscription", 1))

    def _read_extras(self, net: Element) -> None:
        self._net.name = _value(self._visit(net), "name", net.attributes.get("id", ""))
        for priority in _ours(net).all("priority"):
            ends = [self._resolve(self._visit(priority)[end]) for end in ("higher", "lower")]
            if any(end.tag != "transition" for end in ends):
                raise InputError("a priority names a place; name two transitions")
            self._net.prioritise(*(self._names[end["id"]] for end in ends))
        for note in _ours(net).all("note"):
            name, boxed = self._visit(note)["name"], note["boxed"] == "true"
            self._net.notes.append(Note(name, boxed, note.text))

    def _resolve(self, identifier: str) -> Element:
        """The place or transition at the end of any chain of references."""
        passed = set()
        while identifier in self._by_id and identifier not in passed:
            node = self._by_id[identifier]
            if node.tag in _NODES:
                return node
            passed.add(identifier)
            identifier = node["ref"]
        raise InputError(f"the id {identifier!r} leads to no place or transition; check it")

    def _visit(self, element: Element) -> Element:
        self.line = element.line
        if any(child.tag in _COLOURED and child.children for child in element.children):
            raise InputError("this is a coloured net; unfold it into a place/transition net")
        return element


def _flatten(net: Element) -> Iterator[tuple[str, Element]]:
    """Everything on every page, with its page's name. Pages may nest to any depth."""
    pending = [("", child) for child in reversed(net.children)]
    while pending:
        page, element = pending.pop()
        if element.tag == "page":
            name = _value(element, "name", element.attributes.get("id", ""))
            pending += [(name, child) for child in reversed(element.children)]
        else:
            yield page, element


def _value(element: Element, tag: str, default: str) -> str:
    """The text of an annotation, which tools put in `<text>`, in `<value>` or straight inside."""
    annotation = element.first(tag)
    holder = (annotation.all("text") or annotation.all("value") or [annotation])[0]
    if holder.attributes.get("xml:space") == "preserve":
        return holder.text
    return holder.text.strip() or element.attributes.get(tag, default)


def _count(element: Element, tag: str, default: int) -> int:
    # The PIPE editor names the tokens' one colour first.
    return parse_number(_value(element, tag, str(default)).replace("Default,", "", 1))


def _arc_type(arc: Element) -> Arc:
    word = arc.first("type").attributes.get("value") or _value(arc, "type", "")
    word = word or _value(arc, "arctype", "normal")
    if word not in _ARC_TYPES:
        raise InputError(f"{word!r} arcs are not supported; use {', '.join(_ARC_TYPES)}")
    return _ARC_TYPES[word]


def _interval(interval: Element) -> Interval:
    closure = interval.attributes.get("closure", "closed")
    if closure not in CLOSURES or len(interval.children) != 2:
        raise InputError(f"an interval is broken; give two bounds and one of {', '.join(CLOSURES)}")
    start, end = interval.children
    open_start, open_end = CLOSURES[closure]
    earliest = parse_number(start.text.strip())
    if end.tag == "infinity" or end.text.strip() == "infty":
        return Interval(earliest, None, open_start)
    return Interval(earliest, parse_number(end.text.strip()), open_start, open_end)


def _ours(element: Element) -> Element:
    for extra in element.all("toolspecific"):
        if extra.attributes.get("tool") == TOOL:
            if extra["version"] != VERSION:
                raise InputError(
                    f"{TOOL}'s part is in version {extra['version']!r}; upgrade {TOOL}"
                )
            return extra
    return Element()
