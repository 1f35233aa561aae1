"""Reading text as people save it, and writing so that a crash leaves the old file whole."""

from __future__ import annotations

import json
import logging
import os
from pathlib import Path

from baxter_poker.errors import InputError

DATA = Path(__file__).parent / "data"
"""Nets, models and pages that ship with the package."""

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file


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


def decode(content: bytes) -> str:
    """Text that was saved as UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from bs4 import UnicodeDammit  # slow to load, and most commands read no text

    # In a fixed order, since detectors that go by statistics misread short texts.
    encodings = [json.detect_encoding(content), "windows-1252", "latin-1"]
    return UnicodeDammit(content, encodings).unicode_markup or ""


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
    text = decode(read_bytes(path, max_bytes))
    if "\0" in text:
        raise InputError(f"{path} is not text; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def append_whole(path: Path, content: bytes, durable: bool = True) -> None:
    """All of it or none, in one unbuffered write. `durable` also waits for the disk."""
    with open(path, "ab", buffering=0) as file:
        whole = file.tell()
        try:
            while content:
                content = content[file.write(content) :]
            if durable:
                os.fsync(file.fileno())
        except OSError:
            file.truncate(whole)
            raise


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
