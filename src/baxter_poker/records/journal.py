"""The record of a game, written a line at a time before each thing is done, and replayed to resume.

The referee is deterministic. So a new process runs it from the start, is given the recorded
answers of the person, the arms, the cameras and the policy, and goes live where the record ends.
"""

from __future__ import annotations

import json
import threading
from collections import deque
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Callable, Dict, Iterator, TypeVar

import msgspec

from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import append_whole
from baxter_poker.table.spots import as_spot

VERSION = 1
ROUTINE = 2
"""Names the order in which the work at the table is done, since a replay has to repeat it."""
JOURNAL_FILE = "journal.jsonl"
HISTORY_FILE = "hands.phhs"
MAX_LINE_BYTES = 1_000_000
DAMAGED = "damaged"

Event = Dict[str, Any]
Value = TypeVar("Value")

_NOTES = frozenset(
    {"start", "resumed", "refused", "arms", "query", "taken_back", "receipt", "halted"}
)
"""Events that do not steer the game, and that a replay passes over."""
_INCIDENTAL = ("time", "wall", "text")


class _Heading(msgspec.Struct):
    event: str
    time: float = 0
    version: int = 0


def read_journal(path: Path, report: Callable[[str], None] | None = None) -> Iterator[Event]:
    """The whole lines of a journal; none if it was never started.

    A damaged line is an `InputError`. Given `report`, it is told there instead, and stands as a
    `DAMAGED` event among the rest, unless it is the first.
    """
    if not path.exists():
        return
    time = 0.0
    with open(path, "rb") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES), b""), 1):
            place, is_endless = f"{path}, line {number}", len(line) == MAX_LINE_BYTES
            if number > 1 and line.isspace() and not is_endless:  # as an editor may leave it
                continue
            is_cut_off = not (line.endswith(b"\n") or is_endless)
            if is_cut_off and (number > 1 or line.startswith(b"{")):  # as a crash leaves it
                if report:
                    report(f"{place}: left out, since it was cut off")
                return
            event = None if is_endless else _event(line)
            if event is None:
                fault = f"over {MAX_LINE_BYTES:,} bytes long, and " * is_endless
                problem = f"{place}: {fault}not an event of a journal"
                if not report or number == 1:
                    raise InputError(problem)
                report(f"{problem}; left out" + ", with all after it" * is_endless)
                event = {"event": DAMAGED, "time": time, "line": number}
            elif event["event"] == "start" and event["version"] > VERSION:
                raise InputError(f"{path} is of version {event['version']}; upgrade baxter_poker")
            time = event.get("time", time)
            yield event
            if is_endless:
                return


def _event(line: bytes) -> Event | None:
    """msgspec refuses NaN and infinity, which the standard reader lets by."""
    try:
        event = msgspec.json.decode(line.decode("utf-8-sig"), type=dict)
        msgspec.convert(event, _Heading)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    return event if event["event"] != "start" or "version" in event else None


def _drop_any_cut_line(path: Path) -> None:
    with open(path, "r+b") as file:
        start = file.seek(max(path.stat().st_size - MAX_LINE_BYTES, 0))
        file.truncate(start + file.read().rfind(b"\n") + 1)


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
            _drop_any_cut_line(path)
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
