"""Finding games, and writing their tables with a codebook."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Callable, Iterator, Sequence

from baxter_poker.errors import InputError
from baxter_poker.export.codebook import TABLES
from baxter_poker.export.game_rows import GameRows
from baxter_poker.export.hand_rows import Row
from baxter_poker.files import unreadable, write_atomically
from baxter_poker.records.event_table import to_csv
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.study.roster import is_erased

CODEBOOK_FILE = "codebook.csv"

Report = Callable[[str], None]


def export(places: Sequence[Path], out: Path, report: Report | None = None) -> dict[str, int]:
    """Every game in or under `places`. Gives the number of games, and of rows in each table."""
    journals = list(dict.fromkeys(path for place in places for path in _journals(place)))
    above = Path(os.path.commonpath([path.parent.parent for path in journals]))
    games = [_read(path, str(path.parent.relative_to(above)), report) for path in journals]
    tables = {name: [row for game in games for row in game.tables[name]] for name in TABLES}
    _verify_nobody_twice(tables["participants"])
    for name, columns in TABLES.items():
        cells = ([_cell(row.get(column)) for column in columns] for row in tables[name])
        write_atomically(out / f"{name}.csv", to_csv(cells, list(columns)))
    header = "table", "column", "type", "meaning"
    write_atomically(out / CODEBOOK_FILE, to_csv(_codebook(games), header))
    return {"games": len(games), **{name: len(rows) for name, rows in tables.items()}}


def _journals(place: Path) -> list[Path]:
    found = [place] if place.is_file() else sorted(place.rglob(JOURNAL_FILE))
    journals = [
        path.resolve() for path in found if path.stat().st_size and not is_erased(path.parent)
    ]
    if not journals:
        raise InputError(f"no game's journal is in {place}; give a folder that `play` printed")
    return journals


def _read(path: Path, name: str, report: Report | None) -> GameRows:
    try:
        events = list(read_journal(path, report))
    except OSError as error:
        raise unreadable(path, error) from None
    if not events or "settings" not in events[0]:
        raise InputError(f"{path} is not a game's journal; move it away")
    try:
        return GameRows(name, events)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error}); restore a copy, or move it away") from None


def _verify_nobody_twice(participants: Sequence[Row]) -> None:
    games: dict[tuple[str, str], str] = {}
    for row in participants:
        first = games.setdefault((row["study"], row["participant"]), row["game"])
        if first != row["game"]:
            raise InputError(
                f"{row['participant']} of {row['study']} is in both {first} and {row['game']}; "
                "export one of them"
            )


def _cell(value: object) -> object:
    """R, pandas and spreadsheets all take these two words for truth values."""
    return str(value).upper() if isinstance(value, bool) else value


def _codebook(games: Sequence[GameRows]) -> Iterator[tuple[str, ...]]:
    for name, columns in TABLES.items():
        yield from ((name, column, *about) for column, about in columns.items())
    questions = dict.fromkeys(item for game in games for item in game.questions.items())
    yield from (("answers", f"question = {name}", "", wording) for name, wording in questions)
