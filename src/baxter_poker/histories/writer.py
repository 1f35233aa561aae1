"""Writing finished hands in the Poker Hand History format, PHH."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Iterator, Mapping, Sequence, Union

from baxter_poker.errors import InputError
from baxter_poker.files import append_whole, unwritable
from baxter_poker.histories.record import CHIP_FIELD, FORMAT_FIELD, FORMAT_VERSION
from baxter_poker.holdem.betting import BOARD_SIZES, Game, Move, Street, Verb
from baxter_poker.holdem.cards import format_cards
from baxter_poker.holdem.hand import Hand, Phase

Value = Union[str, bool, int, float, Sequence["Value"], Mapping[str, "Value"]]

_USER_FIELD = re.compile(r"_[A-Za-z0-9_-]+")
_SECTION = re.compile(r"\[([0-9]{1,18})\]")
_NOT_PLAIN_UTF_8 = re.compile("^\ufeff|[\0\udc80-\udcff]")


def format_hand(
    hand: Hand, number: int, players: Sequence[str], fields: Mapping[str, Value] | None = None
) -> str:
    """A finished hand as section `[number]` of a `.phhs` file.

    `players` are in the hand's seat order. `fields` are the caller's own, named like `_reasons`.
    """
    stakes, seats = hand.stakes, len(hand.starting_stacks)
    if len(players) != seats:
        raise ValueError(f"{len(players)} names for {seats} seats")
    for name in fields or ():
        if not _USER_FIELD.fullmatch(name):
            raise ValueError(f"{name!r} is no name for a field of one's own; write it like _notes")
    limit = stakes.game is Game.LIMIT
    limit_bets = {"small_bet": stakes.big_blind, "big_bet": stakes.opening_bet(Street.RIVER)}
    section: dict[str, Value] = {
        "variant": "FT" if limit else "NT",
        "ante_trimming_status": True,
        "antes": [stakes.ante] * seats,
        "blinds_or_straddles": [stakes.small_blind, stakes.big_blind] + [0] * (seats - 2),
        **(limit_bets if limit else {"min_bet": stakes.big_blind}),
        "starting_stacks": hand.starting_stacks,
        "actions": list(_actions(hand)),
        "hand": number,
        "players": players,
        "finishing_stacks": [start + net for start, net in zip(hand.starting_stacks, hand.net())],
        **({CHIP_FIELD: stakes.chip} if stakes.chip > 1 else {}),
        **(fields or {}),
        FORMAT_FIELD: FORMAT_VERSION,
    }
    lines = "".join(f"{name} = {_toml(value)}\n" for name, value in section.items())
    return f"[{number}]\n{lines}\n"


class HistoryWriter:
    """Adds hands to a `.phhs` file, numbering on from those that it holds.

    Each hand goes to the system in one unbuffered write, so there is nothing to close and Ctrl-C
    or a crash loses none. `durable` also waits for the disk, against a power cut.
    """

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path = path
        self._durable = durable
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            self._last_number, self._gap = _last_section(path)
        except OSError as error:
            raise unwritable(self.path, error) from None

    @property
    def hands(self) -> int:
        """The number of the last hand in the file."""
        return self._last_number

    def append(
        self, hand: Hand, players: Sequence[str], fields: Mapping[str, Value] | None = None
    ) -> int:
        """Write a finished hand, and give its number."""
        number = self._last_number + 1
        text = self._gap + format_hand(hand, number, players, fields)
        try:
            append_whole(self.path, text.encode(errors="replace"), self._durable)
        except OSError as error:
            raise unwritable(self.path, error) from None
        self._last_number, self._gap = number, ""
        return number


def _last_section(path: Path) -> tuple[int, str]:
    """The highest section number in a file, and the line end that it lacks, if any."""
    highest, line = 0, "\n"
    with open(path, encoding="utf-8", errors="surrogateescape", newline="\n") as file:
        for line in file:
            if _NOT_PLAIN_UTF_8.search(line):
                raise InputError(f"cannot add to {path}: it is not plain UTF-8; choose another")
            if section := _SECTION.match(line):
                highest = max(highest, int(section[1]))
    return highest, "" if line.endswith("\n") else "\n"


def _actions(hand: Hand) -> Iterator[str]:
    holes = [format_cards(hole, "") or "????" for hole in hand.holes]
    yield from (f"d dh p{seat} {hole}" for seat, hole in enumerate(holes, 1))
    # Cards are turned over as the betting ends, so an all-in shows before the rest of the board.
    last_betting = hand.moves[-1].street if hand.moves else Street.PREFLOP
    for street in range(hand.street + 1):
        if street:
            cards = hand.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]]
            yield f"d db {format_cards(cards, '')}"
        yield from (_move(move) for move in hand.moves if move.street == street)
        if street == last_betting and hand.phase is Phase.SHOWDOWN:
            yield from (f"p{seat + 1} sm {holes[seat]}" for seat in hand.contenders)


def _move(move: Move) -> str:
    if move.action.aggressive:
        return f"p{move.seat + 1} cbr {move.action.amount}"
    return f"p{move.seat + 1} {'f' if move.action.verb is Verb.FOLD else 'cc'}"


def _toml(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return str(value)
    if isinstance(value, str):
        if value.isprintable() and "'" not in value:
            return "'" + value + "'"
        # JSON's escapes are TOML's, except that JSON leaves the delete character bare.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(value[key])}" for key in value) + "}"
    return "[" + ", ".join(map(_toml, value)) + "]"
