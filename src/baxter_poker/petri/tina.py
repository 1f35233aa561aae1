"""TINA's `.net` format.

One addition, which TINA takes for a comment: nodes after `# module: Title` are in that module.
"""

from __future__ import annotations

import re
from typing import Iterator, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.petri.builder import (
    DraftPlace,
    DraftTransition,
    NetBuilder,
    NetFileError,
    parse_number,
)
from baxter_poker.petri.net import ANY_TIME, Arc, Interval, Net, Note, Transition

_KEYWORDS = ("net", "tr", "pl", "pr", "nt", "lb")
_UNITS = {"K": 1000, "M": 1_000_000}
ARC_SIGNS = {"*": Arc.INPUT, "?": Arc.TEST, "?-": Arc.INHIBITOR}
_TOKEN = re.compile(
    r"""(?P<space>\s+) | \#[ \t]*module:(?P<module>.*) | (?P<comment>\#.*) | (?P<name>[\w']+)
    | \{(?P<braced>(?:[^{}\\]|\\[\s\S])*)\} | (?P<sign>->|\?-|.)""",
    re.VERBOSE,
)
NO_STOPWATCHES = "stopwatch arcs are not supported; use a test or an inhibitor arc"
_INTERVAL_FORM = "write an interval like [2,5], ]2,3[ or [0,w["


def parse_tina(text: str, source: str = "the net") -> Net:
    """Read a net. An error names `source` and the line."""
    parser = _Parser(text)
    try:
        return parser.parse()
    except InputError as error:
        raise NetFileError(source, parser.line, str(error)) from None


def format_tina(net: Net) -> str:
    lines = [f"net {quote(net.name)}"] if net.name else []
    module = ""
    for home, line in _declarations(net):
        if home != module:
            module = home
            lines += ["", f"# module: {module}".rstrip()]
        lines.append(line)
    lines += [f"pr {quote(higher)} > {quote(lower)}" for higher, lower in sorted(net.priorities)]
    lines += [f"nt {quote(note.name)} {note.boxed:d} {quote(note.text)}" for note in net.notes]
    return "\n".join(lines) + "\n"


def quote(name: str) -> str:
    """A name as a `.net` file spells it."""
    if re.fullmatch(r"[A-Za-z0-9_']+", name) and name not in _KEYWORDS:
        return name
    return "{" + re.sub(r"[{}\\]", r"\\\g<0>", name) + "}"


def unquote(word: str) -> str:
    braced = word.startswith("{") and word.endswith("}")
    return re.sub(r"\\([{}\\])", r"\1", word[1:-1]) if braced else word


def parse_count(word: str) -> int:
    if len(word) > 1 and word[-1] in _UNITS:
        return parse_number(word[:-1], _UNITS[word[-1]])
    return parse_number(word)


def _declarations(net: Net) -> Iterator[tuple[str, str]]:
    """Each node's module and line, in the net's own order, on which a seeded run depends."""
    for name, place in net.places.items():
        tokens = f" ({place.tokens})" if place.tokens else ""
        yield place.module, f"pl {_heading(name, place.label)}{tokens}"
    for name, transition in net.transitions.items():
        words = " ".join(_timing_and_arcs(transition))
        yield transition.module, f"tr {_heading(name, transition.label)} {words}"


def _heading(name: str, label: str) -> str:
    return f"{quote(name)} : {quote(label)}" if label else quote(name)


def _timing_and_arcs(transition: Transition) -> Iterator[str]:
    def plain(place: str, weight: int) -> str:
        return quote(place) + (f"*{weight}" if weight > 1 else "")

    if transition.interval != ANY_TIME:
        yield str(transition.interval)
    yield from (plain(*arc) for arc in transition.inputs.items())
    yield from (f"{quote(place)}?{weight}" for place, weight in transition.tests.items())
    yield from (f"{quote(place)}?-{weight}" for place, weight in transition.inhibitors.items())
    yield "->"
    yield from (plain(*arc) for arc in transition.outputs.items())


class _Token(NamedTuple):
    kind: str
    """`name`, `keyword`, `end`, or the sign itself."""
    text: str
    line: int
    module: str


def _scan(text: str) -> Iterator[_Token]:
    line, module = 1, ""
    for found in _TOKEN.finditer(text):
        kind, word = found.lastgroup, found.group()
        if kind == "name":
            yield _Token("keyword" if word in _KEYWORDS else "name", word, line, module)
        elif kind == "braced":
            yield _Token("name", unquote(word), line, module)
        elif kind == "sign":
            yield _Token(word, word, line, module)
        elif kind == "module":
            module = found.group(kind).strip()
        line += word.count("\n")
    yield _Token("end", "", line, module)


class _Parser:
    def __init__(self, text: str) -> None:
        self.line = 1
        self._tokens = _scan(text)
        self._next = next(self._tokens)
        self._net = NetBuilder()
        self._old_style_labels: dict[str, str] = {}

    def parse(self) -> Net:
        while self._next.kind != "end":
            self._net.module = self._next.module
            if self._next.kind != "keyword":
                self.line = self._next.line
            keyword = self._expect("keyword", f"begin a declaration with {', '.join(_KEYWORDS)}")
            getattr(self, f"_declare_{keyword}")()
        for name, label in self._old_style_labels.items():
            (self._net.transitions.get(name) or self._net.place(name)).label = label
        return self._net.build()

    def _interval(self) -> Interval:
        open_start = self._bracket() == "]"
        earliest = parse_number(self._expect("name", _INTERVAL_FORM))
        self._expect(",", _INTERVAL_FORM)
        latest = self._expect("name", _INTERVAL_FORM)
        open_end = self._bracket() == "["
        if latest == "w":
            return Interval(earliest, None, open_start)
        return Interval(earliest, parse_number(latest), open_start, open_end)

    def _declare_net(self) -> None:
        self._net.name = self._name()

    def _declare_tr(self) -> None:
        name = self._name()
        transition = self._net.transition(name)
        self._describe(name, transition)
        while self._next.kind in ("[", "]"):
            transition.restrict(self._interval())
        for place, kind, weight in self._arcs(outputs_first=False):
            self._net.connect(place, name, kind, weight)

    def _declare_pl(self) -> None:
        name = self._name()
        place = self._net.place(name)
        self._describe(name, place)
        if self._accept("("):
            place.add_tokens(self._count())
            self._expect(")", "write a marking like (3)")
        for transition, kind, weight in self._arcs(outputs_first=True):
            self._net.connect(name, transition, kind, weight)

    def _declare_pr(self) -> None:
        left = self._names()
        rising = self._accept("<")
        if not rising:
            self._expect(">", "write a priority like pr t1 > t2")
        right = self._names()
        for higher in right if rising else left:
            for lower in left if rising else right:
                self._net.prioritise(higher, lower)

    def _declare_nt(self) -> None:
        name, boxed = self._name(), self._name()
        if boxed not in ("0", "1"):
            raise InputError(f"unexpected {boxed[:40]!r}; write a note like nt n1 1 {{text}}")
        self._net.notes.append(Note(name, boxed == "1", self._name()))

    def _declare_lb(self) -> None:
        name = self._name()
        self._old_style_labels[name] = self._name()

    def _describe(self, name: str, node: DraftPlace | DraftTransition) -> None:
        node.module = self._net.module or node.module
        if self._accept(":"):
            node.label = self._name()
            self._old_style_labels.pop(name, None)

    def _arcs(self, outputs_first: bool) -> Iterator[tuple[str, Arc, int]]:
        if self._next.kind in ("name", "->"):
            yield from self._side(outputs_first)
            self._expect("->", "put -> between the inputs and the outputs")
            yield from self._side(not outputs_first)

    def _side(self, outputs: bool) -> Iterator[tuple[str, Arc, int]]:
        while self._next.kind == "name":
            node, kind, weight = self._name(), Arc.INPUT, 1
            if self._accept("!"):
                raise InputError(NO_STOPWATCHES)
            if self._next.kind in ARC_SIGNS:
                kind, weight = ARC_SIGNS[self._take()], self._count()
            if outputs and kind is not Arc.INPUT:
                raise InputError(f"{kind.value} arcs cannot lead to a place; move it across the ->")
            yield node, Arc.OUTPUT if outputs else kind, weight

    def _count(self) -> int:
        return parse_count(self._expect("name", "a whole number belongs here"))

    def _bracket(self) -> str:
        return "[" if self._accept("[") else self._expect("]", _INTERVAL_FORM)

    def _names(self) -> list[str]:
        names = [self._name()]
        while self._next.kind == "name":
            names.append(self._take())
        return names

    def _name(self) -> str:
        return self._expect("name", "a name belongs here, in braces if it is not a plain word")

    def _accept(self, sign: str) -> bool:
        return self._next.kind == sign and bool(self._take())

    def _expect(self, kind: str, remedy: str) -> str:
        found = self._next
        if found.kind == kind:
            return self._take()
        if found.kind not in ("keyword", "end"):  # or the fault is in the line before
            self.line = found.line
        if found.kind == "{":
            raise InputError("a brace is not closed; close it, and write inner ones as \\{ and \\}")
        what = "end of the file" if found.kind == "end" else repr(found.text[:40])
        raise InputError(f"unexpected {what}; {remedy}")

    def _take(self) -> str:
        token, self._next = self._next, next(self._tokens)
        self.line = token.line
        return token.text
