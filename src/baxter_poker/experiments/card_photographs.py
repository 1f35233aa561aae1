"""The reader against labelled photographs."""

from __future__ import annotations

import csv
import io
from pathlib import Path
from typing import Iterable, NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.files import read_text
from baxter_poker.holdem.cards import Card, parse_cards
from baxter_poker.vision.sighting import Sighting


class Photograph(NamedTuple):
    path: Path
    cards: frozenset[Card]
    source: str
    scene: str
    chips: str = ""
    """As `red=2 blue=1`."""


class Reading(NamedTuple):
    photograph: Photograph
    sighting: Sighting

    @property
    def wrong(self) -> list[Card]:
        return sorted({seen.card for seen in self.sighting.cards} - self.photograph.cards)

    @property
    def missed(self) -> list[Card]:
        return sorted(self.photograph.cards - {seen.card for seen in self.sighting.cards})


class Tally(NamedTuple):
    source: str
    scene: str
    images: int
    cards: int
    found: int
    wrong: int

    @property
    def precision(self) -> float | None:
        """The share of the cards reported that are there."""
        return self.found / (self.found + self.wrong) if self.found + self.wrong else None

    @property
    def recall(self) -> float | None:
        return self.found / self.cards if self.cards else None


def load_labels(path: Path) -> list[Photograph]:
    """A table with the columns `file` and `cards`, and perhaps `source` and `scene`."""
    lines = read_text(path, 10**8).splitlines(keepends=True)
    for start, line in enumerate(lines):  # a spreadsheet may have put a title first
        for delimiter in ",;\t|":
            header = [
                name.strip().lower() for name in next(csv.reader([line], delimiter=delimiter), [])
            ]
            if {"file", "cards"} <= set(header):
                rows = csv.reader(io.StringIO("".join(lines[start + 1 :])), delimiter=delimiter)
                cells = (dict(zip(header, map(str.strip, row))) for row in rows)
                return [_photograph(path, row) for row in cells if row.get("file")]
    raise InputError(f"{path} has no columns named file and cards; add that header")


def _photograph(labels: Path, row: dict[str, str]) -> Photograph:
    try:
        cards = frozenset(parse_cards(row.get("cards", "")))
    except InputError as error:
        raise InputError(f"{labels}, the row of {row['file']}: {error}") from None
    path = labels.parent / row["file"].replace("\\", "/")
    source, scene = row.get("source") or "all", row.get("scene") or "all"
    return Photograph(path, cards, source, scene, row.get("chips", ""))


def tally(readings: Iterable[Reading]) -> list[Tally]:
    """For each source, a row for each scene and one for them all."""
    groups: dict[tuple[str, str], list[Reading]] = {}
    for reading in readings:
        for scene in {reading.photograph.scene, "all"}:
            groups.setdefault((reading.photograph.source, scene), []).append(reading)
    rows = []
    for source, scene in sorted(groups, key=lambda key: (key[0], key[1] == "all", key[1])):
        group = groups[source, scene]
        cards = sum(len(reading.photograph.cards) for reading in group)
        found = cards - sum(len(reading.missed) for reading in group)
        wrong = sum(len(reading.wrong) for reading in group)
        rows.append(Tally(source, scene, len(group), cards, found, wrong))
    return rows
