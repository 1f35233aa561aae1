"""Records that are written a line at a time, so that a crash loses nothing before it."""

from __future__ import annotations

import json
import os
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Callable, Dict

import msgspec

from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import user_data_folder

VERSION = 1
JOURNAL_FILE = "journal.jsonl"
HISTORY_FILE = "hands.phhs"

Event = Dict[str, Any]


def log_folder(wanted: str, *files: str) -> Path:
    """The folder that is wanted, or a new one inside it if it holds any of `files` already.

    Where none is wanted, a new one in the user's data folder.
    """
    folder = Path(wanted).expanduser().absolute() if wanted else user_data_folder() / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if wanted and not any((folder / name).exists() for name in files):
            return folder
        return Path(mkdtemp(prefix=f"{datetime.now():%Y-%m-%d_%H-%M-%S}_", dir=folder))
    except OSError as error:
        raise InputError(f"cannot keep a log in {folder}: {error.strerror}; use another") from None


class Journal:
    """JSON lines, each with its `event` and robot `time`. The first is `start`, with `version`."""

    def __init__(self, path: Path, now: Callable[[], float], **about: object) -> None:
        self._path = path
        self._now = now
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError as error:
            raise InputError(f"cannot start {path}: {error.strerror}; use another folder") from None
        self.write("start", version=VERSION, **about)

    def write(self, event: str, **fields: object) -> bytes:
        line = msgspec.json.encode({"event": event, "time": round(self._now(), 3), **fields})
        try:
            with open(self._path, "ab") as file:
                file.write(line + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise PokerError(f"cannot write {self._path}: {error.strerror}") from None
        return line


def read_journal(path: Path) -> list[Event]:
    """The whole lines of a journal, or none if it was never started."""
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    events: list[Event] = [json.loads(line) for line in lines]
    if events and events[0]["version"] > VERSION:
        raise InputError(f"{path} is of version {events[0]['version']}; upgrade baxter_poker")
    return events
