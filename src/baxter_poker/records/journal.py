"""The record of a game, written a line at a time before each thing is done, and replayed to resume.

The referee is deterministic. So a new process runs it from the start, is given the recorded
answers of the person, the arms, the cameras and the policy, and goes live where the record ends.
"""

from __future__ import annotations

import json
import os
import threading
from collections import deque
from datetime import datetime
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Callable, Dict, Iterator, TypeVar

import msgspec

from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import append_whole, user_data_folder
from baxter_poker.table.spots import as_spot

VERSION = 1
ROUTINE = 2
"""Names the order in which the work at the table is done, since a replay has to repeat it."""
JOURNAL_FILE = "journal.jsonl"
HISTORY_FILE = "hands.phhs"

Event = Dict[str, Any]
Value = TypeVar("Value")

_NOTES = frozenset(
    {"start", "resumed", "refused", "arms", "query", "taken_back", "receipt", "halted"}
)
"""Events that do not steer the game, and that a replay passes over."""
_INCIDENTAL = ("time", "wall", "text")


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


def read_journal(path: Path) -> Iterator[Event]:
    """The whole lines of a journal; none if it was never started."""
    if not path.exists():
        return
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            if not line.endswith(b"\n"):
                return
            try:
                event = json.loads(line)
                newer = event["event"] == "start" and event["version"] > VERSION
            except (ValueError, KeyError, TypeError, RecursionError):
                raise InputError(f"{path}, line {number}: not an event of a journal") from None
            if newer:
                raise InputError(f"{path} is of version {event['version']}; upgrade baxter_poker")
            yield event


def _gist(event: Event) -> Event:
    """What a replay has to repeat. The wording may differ from one release to the next."""
    parts = ((key, value) for key, value in event.items() if key not in _INCIDENTAL)
    return {key: _gist(value) if key == "prompt" else value for key, value in parts}


def _give_up(problem: str) -> None:
    raise PokerError(problem)


class Journal:
    """JSON lines, each with its `event` and robot `time`. The first is `start`, with `version`."""

    def __init__(
        self,
        path: Path,
        now: Callable[[], float],
        wall_clock: Callable[[], datetime] | None = None,
        durable: bool = True,
        **about: object,
    ) -> None:
        """A `wall_clock` adds `wall` to each event. `durable` waits for the disk after each."""
        self.path = path
        self.now, self._wall_clock, self._durable = now, wall_clock, durable
        self._appending = threading.Lock()  # notes may come from any thread
        self.on_unwritable: Callable[[str], None] = _give_up
        """Called with the problem each time that a write fails. It is tried again on return."""
        events = list(read_journal(path))
        self._recorded = deque(event for event in events if event["event"] not in _NOTES)
        self._notes = [event for event in events if event["event"] in _NOTES]
        if path.exists():
            os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
        if events:
            self.write("resumed")
        else:
            self.write("start", version=VERSION, **about)

    @property
    def replaying(self) -> bool:
        return bool(self._recorded)

    @cached_property
    def is_unhurried(self) -> bool:
        """Whether it was begun before there was a `ROUTINE`. A game goes on as it began.

        Baxter then looked before each pick, rested before each question, and moved every chip.
        """
        return any("routine" not in start for start in self.earlier("start"))

    def next_is(self, event: str) -> bool:
        return self.replaying and self._recorded[0]["event"] == event

    def earlier(self, note: str) -> list[Event]:
        """Those that were written before the game was resumed."""
        return [event for event in self._notes if event["event"] == note]

    def write(self, event: str, **fields: object) -> bytes:
        entry = {"event": event, "time": round(self.now(), 3), **fields}
        if self._wall_clock:
            entry["wall"] = self._wall_clock().isoformat(timespec="milliseconds")
        line = msgspec.json.encode(entry, enc_hook=str.__str__)  # for a `Spot`, and nothing else
        if self.replaying and event not in _NOTES:
            recorded, now = _gist(self._take(event)), _gist(json.loads(line))
            if {**now, **recorded} != now:  # an older record may lack some keys
                raise self._divergence(event)
        else:
            self.persist(lambda: self._append(line))
        return line

    def recall(self, event: str, kind: type[Value], find_out: Callable[[], Value]) -> Value:
        """What the world answered: from the record if it has that, or else asked and recorded."""
        if self.replaying:
            return self.recorded(event, kind)
        value = find_out()
        self.write(event, value=value)
        return value

    def recorded(self, event: str, kind: type[Value]) -> Value:
        """The `value` of the next event of the record."""
        return msgspec.convert(self._take(event)["value"], kind, dec_hook=as_spot)

    def persist(self, write: Callable[[], object]) -> None:
        """Keep trying a write, so that a full disk holds the game up and loses nothing."""
        while True:
            try:
                write()
                return
            except OSError as error:
                problem = f"cannot write {self.path}: {error.strerror}"
            except InputError as error:
                problem = str(error)
            self.on_unwritable(problem)

    def _append(self, line: bytes) -> None:
        with self._appending:
            append_whole(self.path, line + b"\n", self._durable)

    def _take(self, event: str) -> Event:
        if not self.next_is(event):
            raise self._divergence(event)
        return self._recorded.popleft()

    def _divergence(self, event: str) -> InputError:
        self._recorded.clear()
        return InputError(
            f"{self.path} is of another game, or was changed (at {event!r}); start a new one"
        )
