"""The wording of PokerStars' hand histories: what each line says, before any of it is checked."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import partial
from typing import Iterable, Iterator, NamedTuple, Sequence

from baxter_poker.errors import InputError
from baxter_poker.histories.record import BadHandError
from baxter_poker.histories.text import Passage, join_lines
from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.cards import Cards, parse_cards

CENTS = 100

_pattern = partial(re.compile, flags=re.IGNORECASE)

_OWN_HEADER = _pattern(r"PokerStars(?:[ .][A-Za-z]+){0,3} (?:Hand|Game) #(\d+) ?:")
_ANY_HEADER = _pattern(
    r"""[^:"]{0,60}(?:#|\bn[°ºr.]\.?|№)\s?(\w[\w-]*)\s?:.*(?:hold\S{0,3}em|omaha|limit|\d/)"""
)
"""Of other apps and converters, and of PokerStars in other languages."""
_STAGE = re.compile(r"\s*\*{3,5} [^\W\d]")
_POST = re.compile(r"^.+: posts ", re.MULTILINE)

_SUMMARY = "*** SUMMARY ***"
# Any short run of symbols may be a currency, since some reach us through a wrong encoding.
_MONEY = r"[^\d\s()/-]{0,4} ?(?P<amount>\d(?:[\d,.]{0,22}\d)?)(?: ?[^\w\s(),./|]{1,3})?"
_CARDS = r"\[(?P<cards>[^\]]*)\]"
_HOLDEM = r"(?<!6\+ )(?<!Split )(?<!Swap )(?<!Deck )(?:Texas )?Hold\S{0,3}em"
_GAME = _pattern(
    rf"{_HOLDEM},? +\(?(?P<after>(?:No|Pot|Fixed)[ -]?Limit|Limit|[NPF]L\b)"
    rf"|(?P<before>(?:No|Pot|Fixed)[ -]?Limit|Limit|\b[NPF]L) +{_HOLDEM}|\bNLHE?\b"
)
_OTHER_GAME = _pattern(
    r"(?:6\+|Split|Swap) Hold.em|Short ?Deck|Omaha|Courchevel|Stud|Razz|Draw|Badugi|Fusion"
)
_STAKES = re.compile(r"[( ][^\d\s(]{0,4}(\d[\d,.]*)[^\d\s/]{0,3}/[^\d\s]{0,4}(\d[\d,.]*)")
_BUTTON = _pattern(r"Seat #(\d{1,2}) is the button")
_SEAT = _pattern(rf"Seat (?P<number>\d\d?): (?P<name>.+) \({_MONEY} in chips ?[,)]")
_STREET = _pattern(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\* *(\[.*|)$")
_REFUND = _pattern(rf"Uncalled bet (?:of )?\(?{_MONEY}\)? returned to +(?P<name>.+)")
_DEALT = _pattern(rf"Dealt to +(?P<name>.+?) +{_CARDS}$")
_POSTS = r" *:? (?:posts|posted) (?:the |an? )?"
_OF = rf":? (?:of )?\(?{_MONEY}"
_AFTER_NAME = {
    kind: _pattern(pattern)
    for kind, pattern in {
        "fold": rf" *: folds(?: {_CARDS})?$",
        "call": rf" *: (?:checks$|calls {_MONEY})",
        "raise": rf" *: (?:bets|raises (?:.{{1,30}}? )?to) {_MONEY}",
        "bare raise": rf" *: raises {_MONEY}(?:$| and is all)",
        "small blind": rf"{_POSTS}(?:small blind|sb){_OF}",
        "both blinds": rf"{_POSTS}(?:(?:small (?:&|and) big|big (?:&|and) small) blinds){_OF}",
        "big blind": rf"{_POSTS}(?:(?:missing )?big blind|bb){_OF}",
        "ante": rf"{_POSTS}(?:ante|(?:dead|missed|missing)(?: small)?(?: blind)?){_OF}",
        "straddle": rf"(?:{_POSTS}| *: )(?:straddles?|button blind){_OF}",
        "post": rf" *: posts {_MONEY}(?:$| and is all)",
        "cards": rf" *: (?:shows|mucks) {_CARDS}",
        "muck": r" *: mucks",
        "collect": rf" *:? (?:collected|wins)(?: the)?(?: pot)? \(?{_MONEY}\)?(?: from | with |$)",
        "cash out": rf" +cashed out the hand for {_MONEY}",
        "insurance": rf" *: receives cashout \({_MONEY}",
        "premium": rf" *: pays cashout risk \({_MONEY}",
    }.items()
}
_TOTAL = _pattern(rf"Total pot:? +\(?{_MONEY}")
_FEE = _pattern(rf"(?:\| *[a-z ]+|^Rake|[,.] Rake):? +\(?{_MONEY}")
_SUMMARY_SEAT = _pattern(r"Seat (\d\d?): (.*)")
_SUMMARY_CARDS = _pattern(rf" (?:showed|mucked) {_CARDS}")
_SUMMARY_WIN = _pattern(rf" (?:won|collected) \(?{_MONEY}")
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
    pot: int | None
    rake: int | None
    """None, like the pot, where the summary does not say."""


def has_the_wording(text: str) -> bool:
    """Whether a file that opens so is PokerStars', or imitates it."""
    has_header = any(map(_ANY_HEADER.match, text.split("\n")))
    return bool(_OWN_HEADER.search(text) or (has_header and _POST.search(text)))


def split_hands(lines: Iterable[str]) -> Iterator[Passage]:
    """Each hand, named by its number, whether or not anything separates it from the last."""
    return (hand for hand in join_lines(_mark_headers(lines)) if hand.name)


def transcribe(lines: Sequence[str]) -> Transcript:
    header, *rest = filter(None, (line.replace("\xa0", " ").strip() for line in lines))
    if not (_OWN_HEADER.match(header) or _ANY_HEADER.match(header)):
        raise BadHandError("its first line is cut off, or it is another site's")
    game, big_blind = _game(header)
    if "Hand cancelled" in rest:
        raise BadHandError("it was cancelled")
    end = next((place for place, line in enumerate(rest) if line.upper() == _SUMMARY), len(rest))
    body, summary = rest[:end], rest[end + 1 :]
    seats = _seats(body)
    names = sorted((seat.name for seat in seats), key=len, reverse=True)
    events = [event for event in (_event(line, names) for line in body) if event]
    events += _events_in_summary(summary, seats)
    button = _BUTTON.search(body[0])
    return Transcript(
        game, big_blind, int(button[1]) if button else 0, seats, events, *_pot_and_rake(summary)
    )


def _mark_headers(lines: Iterable[str]) -> Iterator[tuple[int, str | None, str]]:
    in_hand = False
    for number, line in enumerate(lines, 1):
        # A header is in mid-line where files were joined and the first had no last line end.
        name, start = None, 0
        for header in _OWN_HEADER.finditer(line.partition(' said, "')[0]) if "#" in line else ():
            yield number, name, line[start : header.start()]
            name, start = header[1], header.start()
        if not name and (other := _ANY_HEADER.match(line)):
            name = other[1]
        if not name and not in_hand and _STAGE.match(line):
            name = "with no number"
        in_hand = (in_hand or bool(name)) and line.strip().upper() != _SUMMARY
        yield number, name, line[start:]


def _game(header: str) -> tuple[Game, int]:
    found = _GAME.search(header)
    if not found:
        other = _OTHER_GAME.search(header)
        cause = f"it is another game, {other[0]}" if other else "its header names no game we know"
        raise BadHandError(f"{cause}; only Texas Hold'em is read")
    betting = (found["after"] or found["before"] or "no limit").lower()
    game = Game.LIMIT if betting.startswith(("limit", "f")) else Game.NO_LIMIT
    stakes = _STAKES.search(header.partition("[")[0], found.end())
    if not stakes or header[stakes.end() :].startswith("/"):  # that would be the date
        return game, 0
    # A limit game is named by its two bets, of which the smaller equals the big blind.
    return game, _cents(stakes[1 if game is Game.LIMIT else 2].rstrip(",."))


def _seats(body: Sequence[str]) -> list[Seat]:
    found = (_SEAT.match(line) for line in body if not line.endswith('"'))  # that is chat
    seats = [Seat(int(s["number"]), s["name"].strip(), _cents(s["amount"])) for s in found if s]
    if not seats:
        raise BadHandError("it is cut off before its seats, or is not in PokerStars' English")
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
    if line.upper().startswith("*** SECOND "):
        return Event("second board")
    street = _STREET.match(line)
    return Event("street", cards=_cards(street[1])) if street else None


def _found_event(kind: str, name: str, found: re.Match[str]) -> Event:
    parts = found.groupdict()
    return Event(kind, name, _cents(parts.get("amount") or "0"), _cards(parts.get("cards") or ""))


def _events_in_summary(summary: Sequence[str], seats: Sequence[Seat]) -> Iterator[Event]:
    names = {seat.number: seat.name for seat in seats}
    for line in filter(None, map(_SUMMARY_SEAT.match, summary)):
        if name := names.get(int(line[1])):
            outcome = line[2].replace(name, "", 1)
            for kind, pattern in (("cards", _SUMMARY_CARDS), ("won", _SUMMARY_WIN)):
                yield from (_found_event(kind, name, found) for found in pattern.finditer(outcome))


def _pot_and_rake(summary: Sequence[str]) -> tuple[int | None, int | None]:
    lines = [line for line in summary if line.lower().startswith(("total pot", "rake"))]
    total = next(filter(None, map(_TOTAL.match, lines)), None)
    fees = [_cents(fee) for line in lines for fee in _FEE.findall(line)]
    return _cents(total["amount"]) if total else None, sum(fees) if fees else None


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
