"""Reading one hand in the Poker Hand History format, PHH."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from operator import sub
from typing import Any, Iterable, Mapping, Optional, Sequence, Tuple, Union

import msgspec

from baxter_poker.histories.ledger import Ledger
from baxter_poker.histories.phh_actions import Table
from baxter_poker.histories.record import (
    CHIP_FIELD,
    FORMAT_FIELD,
    FORMAT_VERSION,
    BadHandError,
    HandRecord,
    Play,
    in_units,
)
from baxter_poker.histories.sections import parse_fields
from baxter_poker.histories.settlement import settle
from baxter_poker.histories.text import Passage
from baxter_poker.holdem.betting import Game, Stakes

MAX_SEATS = 23
"""As many as one deck can serve."""

_GAMES = {"FT": Game.LIMIT, "NT": Game.NO_LIMIT}
_OTHER_GAMES = {
    "NS": "short-deck hold'em",
    "PO": "Omaha",
    "FO/8": "Omaha high-low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
    "N2L1D": "single draw",
    "F2L3D": "triple draw",
    "FB": "badugi",
}
_BOTTOMLESS = 10**18
"""The chips in a stack that is written `inf` because nobody noted it."""
_MAX_DECIMALS = 8
_FRACTION = re.compile(r"cbr\s+\d*\.(\d*[1-9])")

Amount = Union[int, Decimal]
Amounts = Tuple[Amount, ...]
Chips = Tuple[int, ...]


class _Fields(msgspec.Struct):
    """Those that matter here. msgspec reads these types at run time, in Python 3.8's spelling."""

    blinds_or_straddles: Amounts
    starting_stacks: Amounts
    actions: Tuple[str, ...]  # noqa: UP006
    antes: Union[Amounts, Amount] = 0  # noqa: UP007
    ante_trimming_status: bool = False
    min_bet: Amount = 0
    small_bet: Amount = 0
    players: Tuple[Union[str, int], ...] = ()  # noqa: UP006, UP007
    finishing_stacks: Optional[Amounts] = None  # noqa: UP045
    winnings: Optional[Amounts] = None  # noqa: UP045
    chip: int = msgspec.field(default=1, name=CHIP_FIELD)


def parse_hand(passage: Passage) -> HandRecord:
    return read_fields(passage.name, parse_fields(passage.lines))


def read_fields(name: str, everything: Mapping[str, Any]) -> HandRecord:
    game = _game(everything)
    fields = _typed(everything)
    players, scale = _players(fields), _scale(fields)
    stacks = _chips(fields.starting_stacks, scale)
    least_bet = fields.min_bet or fields.small_bet
    stakes, antes, blinds = _forced_bets(
        game, fields.antes, fields.blinds_or_straddles, least_bet, len(stacks), scale
    )
    if min(stacks) <= 0:
        raise BadHandError("one of its starting_stacks is empty")
    if min(stacks) < max(antes) + max(blinds):
        antes = tuple(map(min, antes, stacks))
        blinds = tuple(map(min, blinds, map(sub, stacks, antes)))

    table = Table(Ledger(players, stacks, antes, blinds), scale)
    table.follow(fields.actions)
    finished = fields.finishing_stacks is not None or fields.winnings is not None
    recorded, chip = _recorded(fields, scale), max(fields.chip, 1)
    net, doubt, rake = settle(table, not fields.ante_trimming_status, recorded, finished, chip)
    if fields.winnings and not (doubt or rake):
        rake = _rake_in_winnings(fields.winnings, table.ledger.pot, scale)
    if rake:
        rake = in_units(round(rake, 6), scale)
        doubt = f"the house took a rake of {rake}; the result is before it"

    holes, turns = tuple(table.holes), tuple(table.ledger.turns)
    return HandRecord(
        name or str(everything.get("hand", 1)),
        players,
        tuple([in_units(chips, scale) if chips else 0 for chips in net]),
        Play(stakes, players, stacks, antes, blinds, holes, table.known_board(), turns),
        doubt,
        rake=rake,
    )


def _rake_in_winnings(winnings: Amounts, pot: int, scale: int) -> float:
    """No winnings at all mean that nobody noted them."""
    try:
        won = float(sum(winnings) * scale)
    except ArithmeticError:
        raise BadHandError("its winnings are not amounts of chips") from None
    return pot - won if 0 < won < pot - 0.5 else 0


def _game(fields: Mapping[str, Any]) -> Game:
    version = fields.get(FORMAT_FIELD, FORMAT_VERSION)
    if not isinstance(version, int) or version > FORMAT_VERSION:
        raise BadHandError(f"it is in format {version}, from a newer baxter_poker; upgrade")
    if "variant" not in fields:
        raise BadHandError("it is cut off, or has no variant")
    variant = str(fields["variant"])
    if variant not in _GAMES:
        name = _OTHER_GAMES.get(variant, f"variant {variant!r}")
        raise BadHandError(f"it is another game, {name}; only Texas Hold'em is read")
    return _GAMES[variant]


def _typed(fields: Mapping[str, Any]) -> _Fields:
    try:
        return msgspec.convert(fields, _Fields)
    except msgspec.ValidationError as error:
        raise BadHandError(f"it is cut off, or a field is wrong ({error})") from None


def _players(fields: _Fields) -> tuple[str, ...]:
    seats = len(fields.starting_stacks)
    if not 2 <= seats <= MAX_SEATS:
        raise BadHandError(f"it has {seats} starting_stacks, not 2 to {MAX_SEATS}")
    for name, values in (
        ("players", fields.players),
        ("finishing_stacks", fields.finishing_stacks),
    ):
        if values and len(values) != seats:
            raise BadHandError(f"it has {len(values)} {name} for {seats} seats")
    return tuple(map(str, fields.players)) or tuple(f"p{seat + 1}" for seat in range(seats))


def _scale(fields: _Fields) -> int:
    """How many chips make one of the file's units: 1 unless some amount has a fraction."""
    antes = fields.antes if isinstance(fields.antes, tuple) else (fields.antes,)
    forced = (*antes, *fields.blinds_or_straddles, fields.min_bet, fields.small_bet)
    amounts, text = forced + fields.starting_stacks, " ".join(fields.actions)
    if "." not in text and Decimal not in map(type, amounts):
        return 1
    places = [len(digits) for digits in _FRACTION.findall(text)]
    for index, amount in enumerate(map(Decimal, amounts)):
        if amount.is_finite() and amount.adjusted() < 18:
            places.append(-int(amount.as_tuple().exponent) if amount != int(amount) else 0)
        elif index < len(forced) or not amount.is_infinite() or amount.is_signed():
            raise BadHandError(f"{amount} is not an amount of chips")
    if max(places) > _MAX_DECIMALS:
        raise BadHandError(f"an amount has more than {_MAX_DECIMALS} decimal places; round it")
    return int(10 ** max(2, *places)) if any(places) else 1


@lru_cache(maxsize=256)
def _forced_bets(
    game: Game, antes: Amounts | Amount, blinds: Amounts, least_bet: Amount, seats: int, scale: int
) -> tuple[Stakes, Chips, Chips]:
    """The stakes, and each seat's ante and blind."""
    dead = _by_seat(_chips(antes if isinstance(antes, tuple) else [antes] * seats, scale), seats)
    live = _by_seat(_chips(blinds, scale), seats)
    if min(dead) < 0:
        raise BadHandError("it has a negative ante")
    small_blind, big_blind = sorted(max(chips, 0) for chips in live[:2])
    stakes = Stakes(game, small_blind, big_blind or max(int(least_bet * scale), 1), min(dead))
    # A negative blind is one posted out of turn, to be dealt in at once.
    return stakes, dead, tuple(map(abs, live))


def _by_seat(chips: Chips, seats: int) -> Chips:
    if len(chips) > seats:
        raise BadHandError(f"it has {len(chips)} forced bets for {seats} seats")
    padded = chips + (0,) * (seats - len(chips))
    # Heads-up, the format lists the button's forced bets first, though it sits last.
    return padded[::-1] if seats == 2 else padded


def _chips(amounts: Iterable[Amount], scale: int) -> Chips:
    return tuple([int(n * scale) if n < _BOTTOMLESS else _BOTTOMLESS for n in amounts])


def _recorded(fields: _Fields, scale: int) -> Sequence[float] | None:
    """The gains that the file claims, if its stacks were noted."""
    starting, finishing = fields.starting_stacks, fields.finishing_stacks
    if not finishing or max(starting) >= _BOTTOMLESS:
        return None
    try:
        return [float((end - start) * scale) for start, end in zip(starting, finishing)]
    except ArithmeticError:
        raise BadHandError("its finishing_stacks are not amounts of chips") from None
