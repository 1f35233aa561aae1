"""Reading the logs of the Annual Computer Poker Competition, a hand to a line."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any, Iterable, Iterator, Sequence

from baxter_poker.histories import phh
from baxter_poker.histories.record import BadHandError, HandRecord
from baxter_poker.histories.text import Passage

HAND = re.compile(r"^STATE:(\d+):", re.MULTILINE)

_STATE = re.compile(
    r"STATE:\d+:((?:[cf/]|r\d{0,9})*):([\w|/]*):((?:-?\d{1,9}(?:\.\d{1,9})?\|?)+):(.+)", re.ASCII
)
_MOVE = re.compile(r"([cfr])(\d*)")
# A log does not say its stakes. These are the competition's.
_LIMIT_BLINDS, _NO_LIMIT_BLINDS, _LIMIT_BETS = (5, 10), (50, 100), (10, 10, 20, 20)
_STACK, _SIX_HANDED_STACK = 20_000, 10_000


def split_hands(lines: Iterable[str]) -> Iterator[Passage]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith(("#", "SCORE:")):
            found = HAND.match(line)
            yield Passage(found[1] if found else "", number, [line])


def parse_hand(passage: Passage) -> HandRecord:
    """The game is whichever of limit and no-limit gives the result that the line states."""
    state = _STATE.fullmatch(passage.lines[0])
    if not state:
        raise BadHandError("it is cut off, or is not like STATE:0:r300f:7c2d|AhKd:-100|100:a|b")
    betting, cards, gains, names = state.groups()
    holes, *board = cards.split("/")
    players = names.split("|")
    if not 2 <= len(players) == holes.count("|") + 1 == len(gains.strip("|").split("|")):
        raise BadHandError("it does not give cards and a result for each of its players")
    if not len(board) == betting.count("/") < len(_LIMIT_BETS):
        raise BadHandError("its streets of betting and of cards do not agree with Hold'em's")
    stack = _SIX_HANDED_STACK if len(players) == 6 else _STACK
    deal = [f"d dh p{seat} {hole or '????'}" for seat, hole in enumerate(holes.split("|"), 1)]
    is_sized = bool(re.search(r"r\d", betting))
    for is_limit in (not is_sized,) if "r" in betting else (True, False):
        fields: dict[str, Any] = {
            "variant": "FT" if is_limit else "NT",
            "blinds_or_straddles": _LIMIT_BLINDS if is_limit else _NO_LIMIT_BLINDS,
            "starting_stacks": [stack] * len(players),
            "finishing_stacks": [stack + Decimal(gain) for gain in gains.strip("|").split("|")],
            "actions": [*deal, *_actions(betting.split("/"), board, len(players), is_limit)],
            "players": players,
        }
        record = phh.read_fields(passage.name, fields)
        if not record.doubt:
            return record
    raise BadHandError("its result is not what its cards and bets give at the competition's stakes")


def _actions(
    streets: Sequence[str], board: Sequence[str], seats: int, is_limit: bool
) -> Iterator[str]:
    """As PHH has them. A no-limit raise in a log counts the earlier streets' chips too."""
    playing = list(range(seats))
    high = (_LIMIT_BLINDS if is_limit else _NO_LIMIT_BLINDS)[1]
    earlier, last = 0, 0 if seats == 2 else 1  # the big blind
    for street, moves in enumerate(streets):
        if street:
            yield f"d db {board[street - 1]}"
            earlier, last = high, -1
        for verb, size in _MOVE.findall(moves):
            last = next((seat for seat in playing if seat > last), playing[0])
            if verb == "r":
                high = int(size) if size else high + _LIMIT_BETS[street]
            elif verb == "f" and playing[1:]:
                playing.remove(last)
            yield f"p{last + 1} " + {"c": "cc", "f": "f", "r": f"cbr {high - earlier}"}[verb]
