"""The wording of PokerStars' hand histories: what each line says, before any of it is checked."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Iterable, Iterator, NamedTuple, Sequence

from baxter_poker.errors import InputError
from baxter_poker.histories.record import BadHandError
from baxter_poker.histories.text import Passage, join_lines
from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.cards import Cards, parse_cards

CENTS = 100

HEADER = re.compile(r"PokerStars(?:[ .][A-Za-z]+){0,3} (?:Hand|Game) #(\d+) ?:", re.IGNORECASE)

_HOLE_CARDS, _SUMMARY = "*** HOLE CARDS ***", "*** SUMMARY ***"
# Any short run of symbols may be a currency, since some reach us through a wrong encoding.
_MONEY = r"[^\d\s()/-]{0,4} ?(?P<amount>\d(?:[\d,.]{0,22}\d)?)(?: ?[^\w\s(),./|]{1,3})?"
_CARDS = r"\[(?P<cards>[^\]]*)\]"
_GAME = re.compile(
    r"(?<!6\+ )(?<!Split )(?<!Swap )Hold\S{0,3}em +(?:Fixed )?(No Limit|Pot Limit|Limit)"
)
_OTHER_GAME = re.compile(
    r"(?:6\+|Split|Swap) Hold.em|Omaha|Courchevel|Stud|Razz|Draw|Badugi|Fusion"
)
_STAKES = re.compile(r"[( ][^\d\s(]{0,4}(\d[\d,.]*)[^\d\s/]{0,3}/[^\d\s]{0,4}(\d[\d,.]*)")
_BUTTON = re.compile(r"Seat #(\d{1,2}) is the button")
_SEAT = re.compile(rf"Seat (?P<number>\d\d?): (?P<name>.+) \({_MONEY} in chips[,)]")
_STREET = re.compile(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\* *(\[.*|)$")
_REFUND = re.compile(rf"Uncalled bet \({_MONEY}\) returned to +(?P<name>.+)")
_DEALT = re.compile(rf"Dealt to +(?P<name>.+?) +{_CARDS}$")
_AFTER_NAME = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "fold": rf" *: folds(?: {_CARDS})?$",
        "call": rf" *: (?:checks$|calls {_MONEY})",
        "raise": rf" *: (?:bets|raises .{{1,30}}? to) {_MONEY}",
        "small blind": rf" *: posts small blind {_MONEY}",
        "both blinds": rf" *: posts small & big blinds {_MONEY}",
        "big blind": rf" *: posts big blind {_MONEY}",
        "straddle": rf" *: posts (?:straddle|button blind) {_MONEY}",
        "ante": rf" *: posts (?:the )?ante {_MONEY}",
        "cards": rf" *: (?:shows|mucks) {_CARDS}",
        "collect": rf" +collected {_MONEY} from ",
        "cash out": rf" +cashed out the hand for {_MONEY}",
    }.items()
}
_TOTAL = re.compile(rf"Total pot {_MONEY}[^|]*\| Rake .*\d")
_FEE = re.compile(rf"\| [A-Za-z ]+ {_MONEY}")
_SUMMARY_CARDS = re.compile(rf"Seat (?P<number>\d\d?): .* (?:showed|mucked) {_CARDS}")
_GROUPED = re.compile(r"\d+(?:(?:,\d\d)*(?:,\d{3})+)?(?:\.\d\d?0*)?")
_DECIMAL_COMMA = re.compile(r"\d+(?:\.\d{3})*,\d\d?")


class Seat(NamedTuple):
    number: int
    name: str
    stack: int


class Event(NamedTuple):
    kind: str
    name: str = ""
    amount: int = 0
    cards: Cards = ()


class Transcript(NamedTuple):
    """A hand's lines as data. Amounts are in hundredths, for tournament chips too."""

    game: Game
    big_blind: int
    """As the header has it, or 0."""
    button: int
    seats: list[Seat]
    events: list[Event]
    pot: int
    rake: int


def split_hands(lines: Iterable[str]) -> Iterator[Passage]:
    """Each hand, named by its number, whether or not anything separates it from the last."""
    return (hand for hand in join_lines(_mark_headers(lines)) if hand.name)


def transcribe(lines: Sequence[str]) -> Transcript:
    header, *rest = filter(None, (line.replace("\xa0", " ").strip() for line in lines))
    if not HEADER.match(header):
        raise BadHandError("its first line is cut off, or is not PokerStars'")
    game, big_blind = _game(header)
    if "Hand cancelled" in rest:
        raise BadHandError("it was cancelled")
    if _SUMMARY not in rest:
        raise BadHandError("it is cut off before its summary")
    end = rest.index(_SUMMARY)
    body, summary = rest[:end], rest[end + 1 :]
    seats = _seats(body)
    names = sorted((seat.name for seat in seats), key=len, reverse=True)
    events = [event for event in (_event(line, names) for line in body) if event]
    events += _cards_in_summary(summary, seats)
    button = _BUTTON.search(body[0])
    return Transcript(
        game, big_blind, int(button[1]) if button else 0, seats, events, *_pot_and_rake(summary)
    )


def _mark_headers(lines: Iterable[str]) -> Iterator[tuple[int, str | None, str]]:
    in_hand = False
    for number, line in enumerate(lines, 1):
        # A header is in mid-line where files were joined and the first had no last line end.
        name, start = None, 0
        for header in HEADER.finditer(line.partition(' said, "')[0]) if "#" in line else ():
            yield number, name, line[start : header.start()]
            name, start = header[1], header.start()
        if not name and not in_hand and line.strip() in (_HOLE_CARDS, _SUMMARY):
            name = "with no number"
        in_hand = (in_hand or bool(name)) and line.strip() != _SUMMARY
        yield number, name, line[start:]


def _game(header: str) -> tuple[Game, int]:
    found = _GAME.search(header)
    if not found:
        other = _OTHER_GAME.search(header)
        cause = f"it is another game, {other[0]}" if other else "its header names no game we know"
        raise BadHandError(f"{cause}; only Texas Hold'em is read")
    game = Game.LIMIT if found[1] == "Limit" else Game.NO_LIMIT
    stakes = _STAKES.search(header.partition("[")[0], found.end())
    if not stakes or header[stakes.end() :].startswith("/"):  # that would be the date
        return game, 0
    # A limit game is named by its two bets, of which the smaller equals the big blind.
    return game, _cents(stakes[1 if game is Game.LIMIT else 2].rstrip(",."))


def _seats(body: Sequence[str]) -> list[Seat]:
    found = (_SEAT.match(line) for line in body if not line.endswith('"'))  # that is chat
    seats = [Seat(int(s["number"]), s["name"].strip(), _cents(s["amount"])) for s in found if s]
    if len(seats) < 2 or len({seat.name for seat in seats}) < len(seats):
        raise BadHandError("it does not seat two or more players with different names")
    return seats


def _event(line: str, names: Sequence[str]) -> Event | None:
    """What a line does to the hand. Chat, comings and goings, and bounties do nothing."""
    # Only what directly follows a seated name counts, so no name or chat can pass for an action.
    for name in filter(line.startswith, names):
        for kind, pattern in _AFTER_NAME.items():
            found = pattern.match(line, len(name))
            if found:
                return _found_event(kind, name, found)
    for kind, pattern in (("refund", _REFUND), ("dealt", _DEALT)):
        found = pattern.match(line)
        if found and found["name"] in names:
            return _found_event(kind, found["name"], found)
    street = _STREET.match(line)
    return Event("street", cards=_cards(street[1])) if street else None


def _found_event(kind: str, name: str, found: re.Match[str]) -> Event:
    parts = found.groupdict()
    return Event(kind, name, _cents(parts.get("amount") or "0"), _cards(parts.get("cards") or ""))


def _cards_in_summary(summary: Sequence[str], seats: Sequence[Seat]) -> Iterator[Event]:
    names = {seat.number: seat.name for seat in seats}
    for found in map(_SUMMARY_CARDS.match, summary):
        if found and int(found["number"]) in names:
            yield _found_event("cards", names[int(found["number"])], found)


def _pot_and_rake(summary: Sequence[str]) -> tuple[int, int]:
    for line in summary:
        total = _TOTAL.match(line)
        if total:
            return _cents(total["amount"]), sum(map(_cents, _FEE.findall(line)))
    raise BadHandError("it is cut off before its total pot and rake")


def _cents(amount: str) -> int:
    if _GROUPED.fullmatch(amount):
        return int(Decimal(amount.replace(",", "")) * CENTS)
    if _DECIMAL_COMMA.fullmatch(amount):
        return int(Decimal(amount.replace(".", "").replace(",", ".")) * CENTS)
    raise BadHandError(f"{amount[:30]!r} is not an amount; write it like 1,234.50")


def _cards(text: str) -> Cards:
    """None where they were blanked out or mistyped, since the result does not depend on them."""
    try:
        return parse_cards(text) if text else ()
    except InputError:
        return ()
