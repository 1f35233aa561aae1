"""Real cards with no robot: the person deals, and shows them to a camera."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Callable, Mapping, Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import Card, Cards, parse_card
from baxter_poker.interfaces.observations import Reading
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import Mood
from baxter_poker.play.curtain import Curtain
from baxter_poker.referee.roles import Desk, GameOverError
from baxter_poker.table.spots import Area, Spot
from baxter_poker.vision.showing import Showing
from baxter_poker.vision.sighting import Image, SeenCard
from baxter_poker.vision.video import PERIOD, Frames

Known = Callable[[], Mapping[Spot, Card]]

_UNREADABLE = "I cannot read that card"
_REPEATED = "I have seen that card already"
_TOO_MANY = "I see too many new cards"
_SILENT = "My camera sends no picture"
_NOTHING = "I see no new card"
_PATIENT_FRAMES = round(15 / PERIOD)
_ORDINALS = ("first", "second", "third")


@dataclass
class ShownCards:
    """Both `Dealing` and `CardReading`. It looks only while it wants a card, so a video waits."""

    _desk: Desk
    _frames: Frames
    _showing: Showing
    _curtain: Curtain
    _wait: Callable[[], bool]
    """For the next frame to be due. False if the game is paused."""
    _open_ended: bool
    """Whether the game is meant to last only as long as its video."""

    def read_hole(self) -> Cards:
        self._curtain.close()
        return self._read(Area.BAXTER_CARDS, "my cards", 2, dict)

    def read_row(self, row: Spot, what: str, new: int, known: Known) -> Cards:
        return self._read(row, what, new, known)

    def deal(self, seats: Sequence[Seat]) -> Cards:
        return ()

    def stand_by(self) -> None: ...
    def deal_board(self, street: str, lying: int, due: int) -> None: ...
    def muck(self, seat: Seat) -> None: ...
    def show(self, seat: Seat) -> None: ...
    def clear(self, spots: Sequence[Spot], mucked: int) -> None: ...

    def _read(self, row: Spot, what: str, wanted: int, known: Known) -> Cards:
        journal, doubt = self._desk.journal, ""
        cards: Cards = ()
        while len(cards) < wanted:
            which = f"the {_ORDINALS[len(cards)]} of {what}" if cards else what
            which = which.replace("of the", "card of the")
            request = _request(which, row == Area.BAXTER_CARDS, doubt, started=bool(cards))
            if doubt:
                journal.write("help", text=request)
            self._desk.announcer.say(request, Mood.PUZZLED if doubt else Mood.LOOKING)
            journal.write("look", spot=row, view=0)
            self._desk.prompter.catch_up()
            watch = partial(self._watch, row, which, wanted - len(cards), cards, known, doubt)
            reading = journal.recall("read", Reading, watch)
            cards, doubt = (*cards, *map(parse_card, reading.cards)), reading.doubt
        return cards

    def _watch(
        self, row: Spot, which: str, room: int, taken: Cards, known: Known, last_doubt: str
    ) -> Reading:
        """Until there is a new card, or a doubt that has not just been voiced."""
        for waited in count():
            while not self._wait():
                self._desk.prompter.catch_up()
            self._desk.prompter.catch_up()
            image = self._next_frame(which)
            if image is None:
                doubt = _SILENT
            else:
                sighting, agreed = self._showing.see(image), self._showing.agreed()
                dealt = {*known().values(), *taken}
                new = [seen for seen in agreed if seen.card not in dealt]
                if row != Area.BAXTER_CARDS:
                    secret = {card for at, card in known().items() if at.area == Area.BAXTER_CARDS}
                    public = {*dealt, *(seen.card for seen in new)} - secret
                    self._curtain.offer(image, sighting, secret, public)
                if len(new) <= room:
                    self._showing.take(agreed)
                    if agreed:
                        return _reading(new) if new else Reading(doubt=_REPEATED)
                doubt = _TOO_MANY if new else _UNREADABLE if self._showing.unreadable else ""
            doubt = doubt or (_NOTHING if waited > _PATIENT_FRAMES and not last_doubt else "")
            if doubt not in ("", last_doubt):
                break
        return Reading(doubt=doubt)

    def _next_frame(self, which: str) -> Image | None:
        for image in self._frames:
            return image
        hand = self._desk.game.latest.number if self._desk.game.latest else 0
        if self._open_ended and hand > 1:
            raise GameOverError(f"The video has ended, so hand {hand} is not played")
        raise InputError(
            f"the video ended before I had read {which} in hand {hand}; "
            "show my two cards, the board and then yours, each for a second or more"
        )


def _request(which: str, secret: bool, doubt: str, started: bool) -> str:
    if doubt:
        return f"{doubt}. Please show me {which}" + " again" * (doubt == _UNREADABLE)
    if secret and not started:
        return f"Please deal, and show me {which} without looking at them"
    return f"Please show me {which}"


def _reading(cards: Sequence[SeenCard]) -> Reading:
    return Reading(tuple(repr(seen.card) for seen in cards), tuple(s.confidence for s in cards))
