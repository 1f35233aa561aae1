"""YAML that people write, read into records, with each mistake reported by its line."""

from __future__ import annotations

import difflib
import re
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import Any, Iterable, Iterator, TypeVar

import msgspec
import yaml

from baxter_poker.errors import InputError

Record = TypeVar("Record")


class LineError(InputError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line + 1}: {message}")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before the line of a mistake."""
    try:
        yield
    except LineError as mistake:
        raise InputError(f"{path}, {mistake}") from None


class Document:
    """Its keys have names such as `chips.stacks[0].at`."""

    def __init__(self, text: str, what: str, example: str, loader: Any = yaml.SafeLoader) -> None:
        """It should be `what`. The remedy for a mistake is to look at the `example`."""
        self._example = example
        # YAML forbids tabs and knows no other spaces, but editors and web pages supply both.
        text = text.replace("\u00a0", " ").replace("\u2212", "-").expandtabs(2)
        try:
            reader = loader(text)
            root = reader.get_single_node()
            content = root and reader.construct_document(root)
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            problem = getattr(error, "problem", None) or str(error).splitlines()[0]
            message = f"not YAML ({problem}); check brackets, colons and indentation"
            raise LineError(mark.line if mark else 0, message) from None
        if root is None or not isinstance(content, dict):
            raise LineError(0, f"not {what}; start from a copy of {example}")
        self.content: dict[str, Any] = content
        self._lines = dict(_key_lines(root, "", set()))

    def mistake(self, key: str, message: str) -> LineError:
        """On the key's line, or on its parent's if the file lacks it."""
        while key and key not in self._lines:
            key = key[: max(key.rfind("."), key.rfind("["), 0)]
        return LineError(self._lines.get(key, 0), message)

    def refuse_other_versions(self, known: int) -> None:
        if str(version := self.content.get("version", known)) != str(known):
            message = f"version is {version}, and this release reads {known}; upgrade baxter_poker"
            raise self.mistake("version", message)

    def refuse_any(self, problems: Iterable[tuple[str, str]]) -> None:
        """Each is a key, and what is wrong with it."""
        for key, problem in problems:
            raise self.mistake(key, f"{key} {problem}")

    def convert(self, content: object, kind: type[Record], section: type[Any]) -> Record:
        """Each mapping in it becomes a subclass of the struct `section`."""
        try:
            return msgspec.convert(content, kind, strict=False)
        except msgspec.ValidationError as error:
            parts = section.__subclasses__()
            fields = [field for part in parts for field in msgspec.structs.fields(part)]
            raise self._explain(str(error), {field.name: field.type for field in fields}) from None

    def _explain(self, error: str, known: dict[str, Any]) -> LineError:
        complaint, _, where = error.partition(" - at `$")
        parent = where.strip(".`")
        field = re.search(r"(unknown|missing required) field `(.*)`", complaint, re.DOTALL)
        if not field:
            complaint = complaint.replace("`", "").replace("array", "a list").replace("enum ", "")
            wrong = f"{parent or 'a key'} is wrong ({complaint})"
            remedy, kind = f"compare it with {self._example}", known.get(parent.split(".")[-1])
            if isinstance(kind, type) and issubclass(kind, Enum):
                remedy = f"choose from {', '.join(one.value for one in kind if one.value)}"
            return self.mistake(parent, f"{wrong}; {remedy}")
        key = f"{parent}.{field[2]}".lstrip(".")
        if field[1] != "unknown":
            return self.mistake(key, f"{key} is missing; copy it from {self._example}")
        close = difflib.get_close_matches(field[2], sorted(set(known) - {field[2]}), n=1)
        remedy = f"did you mean {close[0]!r}?" if close else "remove it"
        return self.mistake(key, f"unknown key {key!r}; {remedy}")


def _key_lines(node: yaml.Node, path: str, visited: set[int]) -> Iterator[tuple[str, int]]:
    if id(node) in visited:  # aliases can repeat a node without end
        return
    visited.add(id(node))
    children = {}
    if isinstance(node, yaml.SequenceNode):
        children = {f"{path}[{i}]": (item, item) for i, item in enumerate(node.value)}
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            name = f"{path}.{key.value}".lstrip(".")
            if name in children:
                raise LineError(key.start_mark.line, f"{name} is given twice; keep one")
            children[name] = key, value
    for name, (key, value) in children.items():
        yield name, key.start_mark.line
        yield from _key_lines(value, name, visited)


class TextLoader(yaml.BaseLoader):
    """Leaves `No` and `1:30` as they were typed, and takes an empty value for a missing key."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        pairs = super().construct_mapping(node, deep).items()
        return {key: value for key, value in pairs if value != ""}
