"""Moving cards, when the person deals and when Baxter does."""

from __future__ import annotations

from contextlib import suppress
from typing import Callable, Iterator, Sequence

from baxter_poker.dialogue.gestures import for_chore
from baxter_poker.dialogue.pastime import Pastime
from baxter_poker.holdem.cards import DECK, Cards
from baxter_poker.interfaces.goals import ZERO, Goal, Piece, Skill
from baxter_poker.interfaces.observations import Glance
from baxter_poker.interfaces.orders import HandVoidedError
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import ChoreKind
from baxter_poker.perception.card_reading import CardReader
from baxter_poker.table.spots import Area, Spot
from baxter_poker.workcell.arm_client import MisdealError
from baxter_poker.workcell.cell import Workcell

_MOST_MISDEALS = 3
_SECOND_GLANCES = 3


class PersonDeals:
    """Whatever Baxter's grippers cannot do with its own cards, it asks the person to do too."""

    def __init__(self, cell: Workcell, reader: CardReader, brisk: bool = False) -> None:
        """In a `brisk` game the person turns Baxter's cards, which takes the cups 15 seconds."""
        self._cell, self._arms, self._reader = cell, cell.arms, reader
        self._brisk, self._has_dealt = brisk, False

    @property
    def _turns_its_cards(self) -> bool:
        return self._cell.table.arms.turns_cards and not self._brisk

    def stand_by(self) -> None:
        """Only a resting arm can see the check spot, and a void may have left one at work."""
        if self._cell.poller or (self._has_dealt and not self._cell.journal.is_unhurried):
            self._arms.rest()

    def deal(self, seats: Sequence[Seat]) -> Cards:
        self._has_dealt = True
        self._cell.request(ChoreKind.DEAL, "Please shuffle and deal")
        return ()

    def deal_board(self, street: str, lying: int, due: int) -> None:
        recogniser = for_chore(ChoreKind.BOARD, lying + due)
        self._cell.request(ChoreKind.BOARD, f"Please deal the {street}", due, recogniser=recogniser)

    def muck(self, seat: Seat) -> None:
        if not seat.is_robot:
            where = "in the muck" if seat.folds_on == Area.MUCK else "face down on their spots"
            self._cell.request(ChoreKind.MUCK, f"Please put your cards {where}", who=seat)
        elif not self._cell.table.arms.lifts_cards:
            self._cell.request(ChoreKind.MUCK_MINE, "Please put my cards in the muck, face down")
        else:
            for level, spot in enumerate(Area.BAXTER_CARDS.first(2)):
                self._arms.move(Piece(spot), Piece(Area.MUCK, level), chip=False)

    def show(self, seat: Seat) -> None:
        if not seat.is_robot:
            self._cell.request(ChoreKind.SHOW, "Please show your cards", who=seat)
            return
        self._cell.announcer.say("Showing my cards")
        if not self._turns_its_cards:
            self._cell.request(ChoreKind.SHOW_MINE, "Please turn my cards over")
            return
        first, second = Area.BAXTER_CARDS.first(2)
        for spot in (first, second):
            self._arms.pick(Piece(spot), chip=False)
            self._arms.do(Goal(Skill.TURN_OVER))
            if spot == first:
                self._arms.ready(second)
            self._arms.do(Goal(Skill.PLACE, seat.shows_on.at(spot.member)))

    def clear(self, spots: Sequence[Spot], mucked: int) -> None:
        """The person gathers the cards with the next deal."""


class BaxterDeals(PersonDeals):
    """The person's cards go straight from the deck to their spots, under a cup pointing down."""

    _left = _burned = 0
    _deck_miss = ZERO
    _turns_its_cards = True

    def deal(self, seats: Sequence[Seat]) -> Cards:
        text = "Please shuffle, and put the deck on its spot"
        for _ in range(_MOST_MISDEALS):
            self._cell.request(ChoreKind.SHUFFLE, text)
            try:
                with self._arms.dealing():
                    cards = self._deal_holes(seats)
            except MisdealError as misdeal:
                text = f"Misdeal: {misdeal}. Please gather the cards and shuffle again"
                self._call(misdeal)
            else:
                for seat in (seat for seat in seats if not seat.is_robot):
                    self._cell.request(ChoreKind.TAKE_CARDS, "Please take your cards", who=seat)
                return cards
        raise self._arms.give_up(
            f"I have misdealt {_MOST_MISDEALS} times, so the deck may be sticky"
        )

    def deal_board(self, street: str, lying: int, due: int) -> None:
        self._cell.announcer.say(f"Dealing the {street}")
        spots = Area.BOARD.first(lying + due)
        try:
            with self._arms.dealing():
                self._draw(Goal(Skill.PLACE, Area.BURN, self._burned))
                self._burned += 1
                for spot in spots[lying:]:
                    place = Goal(Skill.PLACE, spot, park=spot == spots[-1])
                    self._draw(Goal(Skill.TURN_OVER), place)
                self._arms.do(Goal(Skill.AIM, Area.BOARD))
                self._inspect(set(spots), face_up=True)
        except MisdealError as misdeal:
            self._call(misdeal)
            raise HandVoidedError(f"a misdeal: {misdeal}") from None

    def clear(self, spots: Sequence[Spot], mucked: int) -> None:
        """A person does in seconds what takes the arm a minute, so nobody has to wait for it."""
        if not self._cell.journal.is_unhurried:
            self._cell.prompter.pastime = Pastime(self._cell.journal, self._tidy(spots, mucked))
            return
        self._cell.announcer.say("Gathering the cards")
        with suppress(MisdealError), self._arms.dealing():
            list(self._to_the_muck(spots, mucked, self._arms.do))

    def _tidy(self, spots: Sequence[Spot], mucked: int) -> Iterator[bool]:
        before = self._cell.announcer.captions
        self._cell.announcer.say("Gathering the cards", before.mood)
        yield from self._to_the_muck(spots, mucked, self._arms.attempt)
        self._arms.attempt(Goal(Skill.REST))
        self._cell.announcer.say(before.activity, before.mood)

    def _to_the_muck(
        self, spots: Sequence[Spot], mucked: int, place: Callable[[Goal], object]
    ) -> Iterator[bool]:
        """A card that is gone or falls does no harm: the person is about to gather them all."""
        for spot in spots:
            if not self._arms.attempt(Goal(Skill.PICK, spot)).error:
                place(Goal(Skill.PLACE, Area.MUCK, mucked))
                mucked += 1
            yield True

    def _deal_holes(self, seats: Sequence[Seat]) -> Cards:
        """Baxter reads each of its own cards on its way from the deck."""
        self._cell.announcer.say("Dealing")
        self._left, self._burned = len(DECK), 0
        self._deck_miss = self._arms.locate(Piece(Area.DECK, self._left - 1), chip=False) or ZERO
        cards: Cards = ()
        spots = {seat.read_on.at(n): seat for n in range(2) for seat in seats}
        for spot, seat in spots.items():
            self._draw()
            if seat.is_robot:
                cards += self._reader.read_held(spot, cards)
            self._arms.do(Goal(Skill.PLACE, spot, park=seat.is_robot))
        self._arms.rest()
        self._inspect(set(spots), face_up=False)
        return cards if len(cards) == 2 else ()

    def _draw(self, *then: Goal) -> None:
        self._left -= 1
        for goal in (Goal(Skill.PICK, Area.DECK, self._left, miss=self._deck_miss), *then):
            self._arms.do(goal)

    def _inspect(self, spots: set[Spot], face_up: bool) -> None:
        def fault(glance: Glance) -> MisdealError | None:
            if not spots.issubset(glance.covered):
                return MisdealError("a card is not on its spot")
            if not face_up and spots.intersection(glance.faces):
                return MisdealError("a card has shown its face")
            return MisdealError("two cards stuck together") if spots & {*glance.doubled} else None

        # The board, which alone lies face up, is under the chip arm's camera.
        seen = self._cell.glance(lambda g: not fault(g), not face_up, _SECOND_GLANCES)
        if misdeal := fault(seen):
            raise misdeal

    def _call(self, misdeal: MisdealError) -> None:
        self._cell.journal.write("misdeal", reason=str(misdeal))
        self._cell.announcer.note(f"Misdeal: {misdeal}")
