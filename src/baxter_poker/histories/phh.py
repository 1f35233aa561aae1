"""Reading one hand in the Poker Hand History format, PHH."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any, Mapping

from baxter_poker.histories.phh_actions import Table
from baxter_poker.histories.record import BadHandError, HandRecord, Play, in_units
from baxter_poker.histories.sections import parse_fields
from baxter_poker.histories.settlement import settle
from baxter_poker.histories.text import Passage
from baxter_poker.histories.writer import FORMAT_FIELD, FORMAT_VERSION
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


def parse_hand(section: Passage) -> HandRecord:
    fields = parse_fields(section.lines)
    game = _game(fields)
    actions = _actions(fields)
    stacks, antes, blinds, least_bet = _amounts(fields, game)
    scale = _scale([*stacks, *antes, *blinds, least_bet], actions)
    players = _players(fields, len(stacks))

    starting = [int(min(stack * scale, _BOTTOMLESS)) for stack in stacks]
    dead = [min(int(ante * scale), stack) for ante, stack in zip(antes, starting)]
    # A negative blind is one posted out of turn, to be dealt in at once.
    live = [min(int(abs(b) * scale), s - d) for b, s, d in zip(blinds, starting, dead)]
    table = Table(players, starting, dead, live, scale)
    table.follow(actions)

    result = settle(
        table,
        antes_apart=not fields.get("ante_trimming_status", False),
        recorded=_recorded_net(fields, stacks, scale),
        known_finished="finishing_stacks" in fields or "winnings" in fields,
    )
    big_blind = max(int((max(blinds[:2]) or least_bet) * scale), 1)
    small_blind = max(int(min(blinds[:2]) * scale), 0)
    play = Play(
        Stakes(game, small_blind, big_blind, min(dead)),
        players,
        tuple(starting),
        tuple(dead),
        tuple(live),
        tuple(table.holes),
        table.known_board(),
        tuple(table.ledger.moves),
    )
    net = tuple([in_units(chips, scale) for chips in result.net])
    return HandRecord(section.name or str(fields.get("hand", 1)), players, net, play, result.doubt)


def _game(fields: Mapping[str, Any]) -> Game:
    version = fields.get(FORMAT_FIELD, FORMAT_VERSION)
    if not isinstance(version, int) or version > FORMAT_VERSION:
        raise BadHandError(f"it is in format {version}, from a newer baxter_poker; upgrade")
    variant = str(_required(fields, "variant"))
    if variant not in _GAMES:
        name = _OTHER_GAMES.get(variant, f"variant {variant!r}")
        raise BadHandError(f"it is another game, {name}; only Texas Hold'em is read")
    return _GAMES[variant]


def _required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise BadHandError(f"it is cut off, or has no {name}")
    return fields[name]


def _actions(fields: Mapping[str, Any]) -> list[str]:
    actions = _required(fields, "actions")
    if not isinstance(actions, list) or not set(map(type, actions)) <= {str}:
        raise BadHandError("its actions are not a list of strings")
    return actions


def _amounts(fields: Mapping[str, Any], game: Game) -> tuple[list[Any], list[Any], list[Any], Any]:
    """Stacks, antes and blinds by seat, and the least bet, as integers or decimals."""
    stacks = _numbers("starting_stacks", _required(fields, "starting_stacks"), endless=True)
    seats = len(stacks)
    if not 2 <= seats <= MAX_SEATS:
        raise BadHandError(f"it has {seats} starting_stacks, not 2 to {MAX_SEATS}")
    antes = _by_seat("antes", fields.get("antes", 0), seats)
    blinds = _by_seat("blinds_or_straddles", _required(fields, "blinds_or_straddles"), seats)
    bet_name = "small_bet" if game is Game.LIMIT else "min_bet"
    [least_bet] = _numbers(bet_name, [fields.get(bet_name, 0)])
    if min(stacks) <= 0 or min(antes) < 0:
        raise BadHandError("it has an empty stack or a negative ante")
    return stacks, antes, blinds, least_bet


def _by_seat(name: str, value: Any, seats: int) -> list[Any]:
    amounts = _numbers(name, value if isinstance(value, list) else [value] * seats)
    if len(amounts) > seats:
        raise BadHandError(f"it has {len(amounts)} {name} for {seats} seats")
    # Heads-up, the format lists the button's forced bets first, though it sits last.
    padded = amounts + [0] * (seats - len(amounts))
    return padded[::-1] if seats == 2 else padded


def _numbers(name: str, values: Any, endless: bool = False) -> list[Any]:
    if not isinstance(values, list) or not all(_is_amount(value, endless) for value in values):
        raise BadHandError(f"its {name} must hold amounts of chips")
    return values


def _is_amount(value: Any, endless: bool) -> bool:
    if type(value) is int:
        return -_BOTTOMLESS < value < _BOTTOMLESS
    if not isinstance(value, Decimal) or value.is_nan():
        return False
    return endless if value.is_infinite() else value.adjusted() < 18


def _scale(amounts: list[Any], actions: list[str]) -> int:
    """How many chips make one of the file's units: 1 unless some amount has a fraction."""
    places = [len(digits) for digits in _FRACTION.findall(" ".join(actions))]
    fractions = (n for n in amounts if type(n) is Decimal and n.is_finite() and n != int(n))
    places += [-int(n.normalize().as_tuple().exponent) for n in fractions]
    if max(places, default=0) > _MAX_DECIMALS:
        raise BadHandError(f"an amount has more than {_MAX_DECIMALS} decimal places; round it")
    return int(10 ** max(2, *places)) if places else 1


def _players(fields: Mapping[str, Any], seats: int) -> tuple[str, ...]:
    names = fields.get("players") or [""] * seats
    if not isinstance(names, list) or len(names) != seats:
        raise BadHandError(f"its players are not a list of {seats} names")
    return tuple([str(name) or f"p{seat}" for seat, name in enumerate(names, 1)])


def _recorded_net(fields: Mapping[str, Any], stacks: list[Any], scale: int) -> list[float] | None:
    if "finishing_stacks" not in fields:
        return None
    finishing = _numbers("finishing_stacks", fields["finishing_stacks"], endless=True)
    if len(finishing) != len(stacks):
        raise BadHandError(f"it has {len(finishing)} finishing_stacks for {len(stacks)} seats")
    if max(map(abs, stacks + finishing)) >= _BOTTOMLESS:
        return None
    return [float((end - start) * scale) for start, end in zip(stacks, finishing)]
