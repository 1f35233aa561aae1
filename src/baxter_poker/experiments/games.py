"""Running `play` as a user would, and watching its processes."""

from __future__ import annotations

import json
import math
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from baxter_poker.errors import PokerError
from baxter_poker.records.journal import JOURNAL_FILE, Event, read_journal
from baxter_poker.sim.settings import TRUTH_FILE

_BLINK_SECONDS = 0.5
_SIGHT_SECONDS = 1.0  # by which a wait may come before or after the hand that caused it


class Played(NamedTuple):
    result: dict[str, Any]
    """What `play --json` printed."""
    megabytes: list[float]
    """The resident sizes of all its processes added up, twice a second."""
    journal: list[Event]
    truth: list[Event]

    def showdown_seconds(self) -> list[float]:
        """For each hand that came to one: from the shuffle until the table is ready for the next.

        The time that the person spent thinking and moving things is left out.
        """
        starts = {e["number"]: e["time"] for e in self.journal if e["event"] == "hand"}
        results = (event for event in self.journal if event["event"] == "result")
        shown = {result["number"] for result in results if result["baxter_showed"]}
        return [
            round(paid["time"] - starts[paid["hand"]] - paid["persons_seconds"], 2)
            for paid in self.truth
            if paid["event"] == "paid" and paid["hand"] in shown
        ]

    def waits(self) -> list[float]:
        """From each answer of the person to the next request, where that is no blink."""
        talk = [event for event in self.journal if event["event"] in ("prompt", "chore", "answer")]
        pairs = ((one, later) for one, later in zip(talk, talk[1:]) if one["event"] == "answer")
        gaps = (later["time"] - answer["time"] for answer, later in pairs)
        return [gap for gap in gaps if gap > _BLINK_SECONDS]

    def false_stops(self) -> int:
        """How often the arms began to wait for a hand while none was over the line."""
        crossings = [event["time"] for event in self.truth if event["event"] == "line"]
        visits = list(zip(crossings[::2], [*crossings[1::2], math.inf]))
        return sum(
            not any(
                came - _SIGHT_SECONDS < e["time"] < left + _SIGHT_SECONDS for came, left in visits
            )
            for e in self.truth
            if e["event"] == "waits_for_a_hand"
        )

    @property
    def times_real_time(self) -> float:
        """Robot seconds for each second of the whole command, its start included."""
        return float(self.result["robot_seconds"] / self.result["wall_seconds"])


def play(*words: str, log: Path | None = None) -> Played:
    with TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "baxter_poker", "play", "--json", "--port", "0"]
        command += ["--log", str(log or scratch), *words]
        megabytes = []
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
            while game.returncode is None:
                with suppress(psutil.Error):
                    family = [psutil.Process(game.pid), *psutil.Process(game.pid).children(True)]
                    megabytes.append(sum(member.memory_info().rss for member in family) / 1e6)
                with suppress(subprocess.TimeoutExpired):
                    out, err = game.communicate(timeout=0.5)
        if game.returncode:
            cause = "".join(err.decode().splitlines()[-1:])
            raise PokerError(f"`play {' '.join(words)}` failed: {cause}")
        result = json.loads(out)
        files = (Path(result["history"]).with_name(name) for name in (JOURNAL_FILE, TRUTH_FILE))
        journal, truth = (list(read_journal(file)) for file in files)
    return Played(result, megabytes, journal, truth)
