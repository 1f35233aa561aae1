"""XML: reading it without entity tricks, and writing it so that names stay text."""

from __future__ import annotations

import io
import re
from typing import Container
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

import defusedxml.sax
import msgspec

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


class Element(msgspec.Struct):
    """Unlike ElementTree's, it knows its line. Its tag has no namespace."""

    tag: str = ""
    attributes: dict[str, str] = {}
    line: int = 1
    children: list[Element] = []
    text: str = ""

    def __getitem__(self, attribute: str) -> str:
        if attribute not in self.attributes:
            raise InputError(f"<{self.tag}> has no {attribute!r}; give it one")
        return self.attributes[attribute]

    def all(self, tag: str) -> list[Element]:
        return [child for child in self.children if child.tag == tag]

    def first(self, tag: str) -> Element:
        """An empty element if there is none."""
        return next((child for child in self.children if child.tag == tag), None) or Element()

    def value(self, tag: str, default: str) -> str:
        """An annotation, which tools put in `<text>`, `<value>`, the element or an attribute."""
        annotation = self.first(tag)
        holder = (annotation.all("text") or annotation.all("value") or [annotation])[0]
        if holder.attributes.get("xml:space") == "preserve":
            return holder.text
        return holder.text.strip() or self.attributes.get(tag, default)


def parse_xml(text: str, source: str, skip: Container[str] = ()) -> Element:
    """The root element, less those whose tags are to be skipped."""
    document = text.lstrip()
    tree = _TreeBuilder(skip, blank_lines=text.count("\n", 0, len(text) - len(document)))
    try:
        defusedxml.sax.parse(io.StringIO(document), tree)
    except SAXParseException as error:
        raise NetFileError(source, tree.line, f"{error.getMessage()}; mend the XML") from None
    except defusedxml.DefusedXmlException:
        problem = "a DTD is refused if it has entities or names a file; remove the <!DOCTYPE>"
        raise NetFileError(source, tree.line, problem) from None
    return (tree.path[0].children or tree.path)[0]


class _TreeBuilder(ContentHandler):
    def __init__(self, skip: Container[str], blank_lines: int) -> None:
        self._skip, self._blank_lines = skip, blank_lines
        self._locator = Locator()
        self.path = [Element()]

    @property
    def line(self) -> int:
        return (self._locator.getLineNumber() or 1) + self._blank_lines

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        child = Element(name.rpartition(":")[2], dict(attrs.items()), self.line)
        if child.tag not in self._skip:
            self.path[-1].children.append(child)
        self.path.append(child)

    def endElement(self, name: str) -> None:  # noqa: N802
        self.path.pop()

    def characters(self, content: str) -> None:
        if not self.path[-1].children:
            self.path[-1].text += content
