"""Reading text as people save it, and writing so that a crash leaves the old file whole."""

from __future__ import annotations

import codecs
import os
from pathlib import Path

from baxter_poker.errors import InputError

DATA = Path(__file__).parent / "data"
"""Nets, models and pages that ship with the package."""

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def user_data_folder() -> Path:
    """Where logs and profiles go unless the user says otherwise."""
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "baxter_poker"


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot read {path}: {error.strerror}; check the path")


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {error.strerror}; choose another place")


def verify_version(path: Path, version: int, newest_known: int) -> None:
    if version > newest_known:
        raise InputError(
            f"{path} has version {version}, and this release reads up to {newest_known}; "
            "upgrade baxter_poker"
        )


def sniff_encoding(start: bytes) -> str:
    """The encoding of a text file, judged from its first bytes."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """A whole file, refused if it is larger than `max_bytes`."""
    try:
        with open(path, "rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(content) > max_bytes:
        raise InputError(f"{path} is over the limit of {max_bytes:,} bytes; give a smaller file")
    return content


def read_text(path: Path, max_bytes: int) -> str:
    """A whole text file in any usual encoding, with its line ends turned into newlines."""
    content = read_bytes(path, max_bytes)
    try:
        text = content.decode(sniff_encoding(content))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file in one step, making its folder if need be."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise unwritable(path, error) from None
