"""Reading place/transition nets in PNML (ISO/IEC 15909-2), and its common dialects."""

from __future__ import annotations

from typing import Iterator

from baxter_poker.errors import InputError
from baxter_poker.petri import pnml_dialects as dialects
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
_HOLDERS = ("page", "net")
_REFERENCES = ("referencePlace", "referenceTransition")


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
        self._counts = dialects.Counts()
        self._ranks: dict[str, int] = {}

    def read(self, root: Element) -> Net:
        nets = [root] if root.tag == "net" else root.all("net")
        if len(nets) != 1:
            raise InputError(f"the file holds {len(nets)} PNML nets; give a file with one")
        [net] = nets
        self._visit(net)
        objects = dialects.unfold_subprocesses(list(_flatten(net)))
        self._index([one for _, one in objects if one.tag in _NODES + _REFERENCES])
        nodes = [(page, one) for page, one in objects if one.tag in _NODES]
        several_pages = len({page for page, _ in nodes}) > 1
        for page, node in nodes:
            self._read_node(node, page if several_pages else "")
        for _, one in objects:
            if one.tag == "arc":
                self._read_arc(one)
            elif one.tag in _HOLDERS:
                self._visit(one)
        for higher, lower in dialects.priorities(self._ranks):
            self._net.prioritise(higher, lower)
        self._read_extras(net)
        return self._net.build()

    def _index(self, nodes: list[Element]) -> None:
        """Nodes go by their names if those tell them apart, and otherwise by their ids."""
        for node in nodes:
            if self._by_id.setdefault(self._visit(node)["id"], node) is not node:
                raise InputError(f"the id {node['id']!r} is used twice; give each node its own")
        for tag in _NODES:
            names = {one["id"]: one.value("name", one["id"]) for one in nodes if one.tag == tag}
            distinct = len(set(names.values())) == len(names)
            self._names.update(names if distinct else zip(names, names))

    def _read_node(self, node: Element, page: str) -> None:
        name = self._names[self._visit(node)["id"]]
        self._net.module = " ".join(_ours(node).value("module", page).split())
        unused_name = node.value("name", name)
        label = node.value("label", "" if unused_name == name else unused_name)
        if node.tag == "place":
            if node.value("capacity", "0") != "0":
                raise InputError("capacities are not supported; add a place for the free room")
            self._net.place(name).label = label
            self._net.place(name).add_tokens(self._counts.marking(node))
            return
        self._net.transition(name).label = label
        self._ranks[name] = dialects.pipe_rank(node)
        for interval in node.first("delay").all("interval"):
            self._net.transition(name).restrict(_interval(interval))

    def _read_arc(self, arc: Element) -> None:
        source, target = self._resolve(self._visit(arc)["source"]), self._resolve(arc["target"])
        if source.tag == target.tag:
            raise InputError(f"an arc joins two {source.tag}s; join a place and a transition")
        kind, weight = self._counts.arc(arc)
        if source.tag == "transition":
            if kind is not Arc.INPUT:
                raise InputError(f"{kind.value} arcs cannot lead to a place; turn this one round")
            source, target, kind = target, source, Arc.OUTPUT
        place, transition = self._names[source["id"]], self._names[target["id"]]
        self._net.connect(place, transition, kind, weight)

    def _read_extras(self, net: Element) -> None:
        self._net.name = self._visit(net).value("name", net.attributes.get("id", ""))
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
        dialects.refuse_the_unsupported(element, TOOL)
        return element


def _flatten(net: Element) -> Iterator[tuple[str, Element]]:
    """Everything on every page, with its page's name. Pages may nest to any depth."""
    pending = [("", child) for child in reversed(net.children)]
    while pending:
        page, element = pending.pop()
        yield page, element
        if element.tag == "page":
            page = element.value("name", element.attributes.get("id", ""))
        if element.tag in _HOLDERS:
            pending += [(page, child) for child in reversed(element.children)]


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
