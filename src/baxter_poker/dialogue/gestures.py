"""What the person means by what they have done on the table."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import Callable, NamedTuple, Sequence

from baxter_poker.dialogue.sights import is_covered, sight
from baxter_poker.holdem.betting import CHECK, FOLD, Action, Options, Verb
from baxter_poker.interfaces.observations import Glance, LooseChip
from baxter_poker.interfaces.seats import LONE_PERSON, Seat
from baxter_poker.interfaces.table_state import Choice, ChoreKind, Reply
from baxter_poker.table.layout import Chips
from baxter_poker.table.spots import PEOPLES_ROWS, Area, Spot

ROOM = 6
"""How many chips can lie flat on the betting spot, where the chip arm can see and reach them."""
_TO_GO_ON = "To go on, lay your hand on the check spot"
_NO_TAP = "I have seen no hand rest on the check spot"
_LAPSE = 30.0  # seconds
_WATCHED = {
    ChoreKind.DEAL: (Area.BAXTER_CARDS,),
    ChoreKind.SHUFFLE: (Area.DECK,),
    ChoreKind.BOARD: (Area.BOARD,),
    ChoreKind.TAKE_CHIPS: (Area.PERSON_BET,),
    ChoreKind.TAKE_BACK: (Area.PERSON_BET,),
    ChoreKind.GATHER: (Area.PERSON_BET, Area.BAXTER_BET),
}


class Evidence(NamedTuple):
    """The table with no hand over it."""

    glance: Glance
    tapped: bool = False
    """The last hand that came in lay where the recogniser takes taps."""
    idle: float = 0
    """Seconds since the question, or since a hand was last in."""


class Gesture(NamedTuple):
    """An answer that was made on the table."""

    choice: str
    amount: int = 0
    words: str = ""
    """For the LCD, if it may still be taken back."""


class Remark(NamedTuple):
    words: str


class Query(Remark):
    """The table says something that cannot be accepted, so Baxter asks about it."""


class Report(Remark):
    """What Baxter sees while no answer comes. It is said after the question."""


class Recogniser(NamedTuple):
    """How an answer may be read from the table."""

    read: Callable[[Evidence], Gesture | Query | None]
    of_cards: bool = False
    """Whether to look with the card arm's camera."""
    hint: str = ""
    """To add to the question."""
    sees: Callable[[Glance], str] | None = None
    """What to say is there, should no answer come."""
    taps_on: Spot = Area.CHECK


ONLY_ON_THE_PAGE = Recogniser(lambda evidence: None, hint="Please answer on the page")


def tap(choice: Choice) -> Recogniser:
    def read(evidence: Evidence) -> Gesture | None:
        return Gesture(choice.name) if evidence.tapped else None

    return Recogniser(read, hint=_TO_GO_ON, sees=lambda _: _NO_TAP)


def is_clear(glance: Glance) -> bool:
    return not (glance.hand or glance.blind) and set(glance.covered) <= {Area.DECK}


def for_lesson(count: int) -> Recogniser:
    """Until so many chips lie on the betting spot, whatever their colours."""

    def read(evidence: Evidence) -> Gesture | None:
        return _DONE if len(evidence.glance.chips) == count else None

    return _lapsing(Recogniser(read, sees=_chips_seen))


def _lapsing(recogniser: Recogniser) -> Recogniser:
    """For what need not be done."""

    def read(evidence: Evidence) -> Gesture | Query | None:
        return _DONE if evidence.tapped or evidence.idle > _LAPSE else recogniser.read(evidence)

    return recogniser._replace(read=read)


def for_chore(kind: ChoreKind, board: int = 0, seat: Seat = LONE_PERSON) -> Recogniser:
    """`board` is how many cards should lie there afterwards."""
    baxters, shown = set(Area.BAXTER_CARDS.first(2)), set(seat.shows_on.first(2))
    in_play = {Area.MUCK, Area.BURN, *Area.BOARD.first(5), *Area.BAXTER_SHOWDOWN.first(2)}
    in_play |= baxters | {spot for row in PEOPLES_ROWS for spot in row.first(2)}
    own = dict.fromkeys((ChoreKind.SHOW, ChoreKind.TAKE_CARDS), (seat.shows_on,))
    watched = {**_WATCHED, **own, ChoreKind.MUCK: (seat.folds_on,)}.get(kind, ())
    tests: dict[ChoreKind, Callable[[set[Spot], set[Spot]], bool]] = {
        ChoreKind.DEAL: lambda on, up: on & in_play == baxters,
        ChoreKind.SHUFFLE: lambda on, up: Area.DECK in on - up and not on & in_play,
        ChoreKind.BOARD: lambda on, up: sum(spot.area == Area.BOARD for spot in on) == board,
        ChoreKind.SHOW: lambda on, up: up >= shown,
        ChoreKind.MUCK: lambda on, up: any(Spot(spot).area == seat.folds_on for spot in on),
        ChoreKind.TAKE_CARDS: lambda on, up: not on & shown,
        ChoreKind.TAKE_CHIPS: lambda on, up: Area.PERSON_BET not in on,
        ChoreKind.TAKE_BACK: lambda on, up: Area.PERSON_BET not in on,
        ChoreKind.GATHER: lambda on, up: not on & {Area.PERSON_BET, Area.BAXTER_BET},
    }
    if kind is ChoreKind.CLEAR:
        return _lapsing(tap(Reply.DONE.choice))
    if kind not in tests:
        return tap(Reply.DONE.choice)

    def read(evidence: Evidence) -> Gesture | Query | None:
        looks_done = tests[kind](set(evidence.glance.covered), set(evidence.glance.faces))
        return _DONE if looks_done else None

    def read_after_a_tap(evidence: Evidence) -> Gesture | Query | None:
        if not evidence.tapped:
            return None
        left_over = sorted({spot.area for spot in in_play if spot in evidence.glance.covered})
        areas = list(dict.fromkeys([*watched, *left_over]))
        return read(evidence) or Query(f"{sight(evidence.glance, areas)}. Would you look?")

    if kind in (ChoreKind.DEAL, ChoreKind.SHUFFLE):  # a deck looks the same shuffled or not
        return Recogniser(read_after_a_tap, hint=_TO_GO_ON, sees=lambda _: _NO_TAP)
    of_cards = Area.PERSON_BET not in watched
    recogniser = Recogniser(read, of_cards, sees=partial(sight, areas=watched))
    return _lapsing(recogniser) if kind is ChoreKind.TAKE_BACK else recogniser


class Wager(NamedTuple):
    """The person's betting spot as it was when they were asked."""

    chips: Chips
    lying: Sequence[LooseChip]
    gives_change: bool
    """Whether chips that are too large will do, where the amount is not in doubt."""

    def paid(self, glance: Glance, due: int) -> int:
        """How much of what is due has been added: all, as much as there is room for, or none."""
        added = self._added(glance)
        if glance.hand or glance.blind or glance.unclear:
            return 0
        if sum(added) == due or self._is_oversize(added, due):
            return due
        return (
            sum(added)
            if sum(not chip.offset.z for chip in glance.chips) >= ROOM and 0 < sum(added) < due
            else 0
        )

    def for_amount(self, amount: int) -> Recogniser:
        def read(evidence: Evidence) -> Gesture | Query | None:
            added = self._added(evidence.glance)
            if evidence.glance.unclear:
                return _uncountable(evidence.glance)
            if self.paid(evidence.glance, amount):
                return _DONE
            return Query(f"I count {sum(added)}. Could you make it {amount}?") if added else None

        return Recogniser(read, sees=_chips_seen)

    def for_action(self, options: Options, bet: int, seat: Seat = LONE_PERSON) -> Recogniser:
        """`bet` is what the person has put in on this street."""

        def read(evidence: Evidence) -> Gesture | Query | None:
            added, mucked = self._added(evidence.glance), is_covered(evidence.glance, seat.folds_on)
            if evidence.glance.unclear:
                return _uncountable(evidence.glance)
            if mucked and added:
                where = "on their spots" if seat.is_one_of_several else "in the muck"
                return Query(f"I see both a bet and your cards {where}. Which do you mean?")
            if mucked and not options.to_call:
                return Query("You may check for nothing. Would you take your cards back?")
            if mucked:
                return _gesture(FOLD)
            if added:
                return self._wagered(added, options, bet)
            if evidence.tapped and options.to_call:
                return Query(f"It is {_prices(options, bet)}, so no check. What would you like?")
            return _gesture(CHECK) if evidence.tapped else None

        # The people's rows lie under the card arm's camera, and the betting spot under both.
        sees = partial(sight, areas=(Area.PERSON_BET, seat.folds_on))
        return Recogniser(read, seat.is_one_of_several, sees=sees, taps_on=seat.checks_on)

    def _wagered(self, added: list[int], options: Options, bet: int) -> Gesture | Query:
        total = sum(added)
        if total and total == options.to_call:
            return _gesture(options.check_or_call())
        if options.can_raise and options.min_raise_to <= bet + total <= options.max_raise_to:
            return _gesture(options.raise_to(bet + total))
        if len(added) == 1 and options.to_call and self._is_oversize(added, options.to_call):
            return _gesture(options.check_or_call())
        if (
            len(added) == 1
            and options.can_raise
            and self._is_oversize(added, options.max_raise_to - bet)
        ):
            return _gesture(options.raise_to(options.max_raise_to))
        return Query(f"I count {total}. It is {_prices(options, bet)}. Which do you mean?")

    def _added(self, glance: Glance) -> list[int]:
        """The value of each chip that is new, and below zero of each that has gone."""
        now, before = (
            Counter(self.chips.value_of(chip.colour) for chip in chips)
            for chips in (glance.chips, self.lying)
        )
        return [*(now - before).elements(), *(-value for value in (before - now).elements())]

    def _is_oversize(self, added: list[int], due: int) -> bool:
        """Too much, though without any one of its chips it would be too little."""
        smallest = min(added, default=0)
        return self.gives_change and smallest > 0 and sum(added) - smallest < due < sum(added)


def _chips_seen(glance: Glance) -> str:
    return sight(glance, [Area.PERSON_BET])


def _uncountable(glance: Glance) -> Query:
    return Query(f"{_chips_seen(glance)}. Would you lay them flat, side by side?")


def _gesture(action: Action) -> Gesture:
    return Gesture(action.verb.value, action.amount, f"You {action}. Reach in to take it back")


def _prices(options: Options, bet: int) -> str:
    prices = [f"{options.to_call} to call"] if options.to_call else []
    if options.can_raise:
        least, most = options.min_raise_to - bet, options.max_raise_to - bet
        verb = Verb.RAISE if options.opened else Verb.BET
        prices.append(f"{least}{' or more' * (most > least)} to {verb.value}")
    return ", or ".join(prices)


_DONE = Gesture(Reply.DONE.value)
