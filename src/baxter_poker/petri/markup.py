"""XML: reading it without entity tricks, and writing it so that names stay text."""

from __future__ import annotations

import re
from typing import Container
from xml.parsers import expat

from baxter_poker.errors import InputError
from baxter_poker.petri.builder import NetFileError

UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""Characters that XML cannot hold, even escaped."""

_ESCAPES = str.maketrans({character: f"&#{ord(character)};" for character in "&<>\"'\t\n\r"})


def escape(text: str) -> str:
    return UNWRITABLE.sub("\ufffd", text).translate(_ESCAPES)


def element(tag: str, *markup: str, **attributes: object) -> str:
    """`markup` is not escaped. Attributes are spelt like `stroke_width` and `class_`."""
    opening = tag
    for name, value in attributes.items():
        text = f"{value:.1f}" if isinstance(value, float) else escape(str(value))
        opening += f' {name.rstrip("_").replace("_", "-")}="{text}"'
    content = "".join(markup)
    return f"<{opening}>{content}</{tag}>" if markup else f"<{opening}/>"


class Element:
    """Unlike ElementTree's, it knows its line. Its tag has no namespace."""

    __slots__ = ("attributes", "children", "line", "tag", "text")

    def __init__(
        self, tag: str = "", attributes: dict[str, str] | None = None, line: int = 1
    ) -> None:
        self.tag, self.attributes, self.line = tag, attributes or {}, line
        self.children: list[Element] = []
        self.text = ""

    def __getitem__(self, attribute: str) -> str:
        if attribute not in self.attributes:
            raise InputError(f"<{self.tag}> has no {attribute!r}; give it one")
        return self.attributes[attribute]

    def all(self, tag: str) -> list[Element]:
        return [child for child in self.children if child.tag == tag]

    def first(self, tag: str) -> Element:
        """An empty element if there is none."""
        return next((child for child in self.children if child.tag == tag), None) or Element()


def parse_xml(text: str, source: str, skip: Container[str] = ()) -> Element:
    """The root element, less those whose tags are to be skipped.

    Entities can blow up or read other files, and only a DTD can declare them, so that is refused.
    """
    parser = expat.ParserCreate()
    document = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(document))
    path = [Element()]

    def start(tag: str, attributes: dict[str, str]) -> None:
        child = Element(tag.rpartition(":")[2], attributes, parser.CurrentLineNumber + blank_lines)
        if child.tag not in skip:
            path[-1].children.append(child)
        path.append(child)

    def add_text(characters: str) -> None:
        if not path[-1].children:
            path[-1].text += characters

    def doctype(_name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        if system or public or has_subset:
            problem = "a DTD is refused, since it can declare entities; remove the <!DOCTYPE>"
            raise NetFileError(source, parser.CurrentLineNumber + blank_lines, problem)

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: path.pop()
    parser.CharacterDataHandler = add_text
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        problem = f"{expat.ErrorString(error.code)}; mend the XML"
        raise NetFileError(source, error.lineno + blank_lines, problem) from None
    return (path[0].children or path)[0]
