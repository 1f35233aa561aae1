"""Cards that are dealt on the page."""

from __future__ import annotations

from collections import Counter
from typing import Callable, Mapping, Sequence

from baxter_poker.holdem.cards import Card, Cards, format_cards, parse_cards
from baxter_poker.interfaces.orders import HandVoidedError
from baxter_poker.interfaces.seats import Seat
from baxter_poker.referee.roles import Desk
from baxter_poker.table.spots import Area, Spot
from baxter_poker.virtual.decks import Deck

BEAT_SECONDS = 0.6

_BOARD = 5


class VirtualCards:
    """Both `Dealing` and `CardReading`. The referee learns of a card only when it is turned up."""

    def __init__(
        self,
        desk: Desk,
        deck: Deck,
        hand_over: Callable[[Seat, Cards], None],
        beat: Callable[[], None],
    ) -> None:
        """`hand_over` gives a person their cards. `beat` lets them take in what has happened."""
        self._game, self._journal = desk.game, desk.journal
        self._deck, self._hand_over, self._beat = deck, hand_over, beat
        self._deals: Counter[int] = Counter()
        self._face_down: dict[Spot, Cards] = {}

    def deal(self, seats: Sequence[Seat]) -> Cards:
        people = [seat for seat in self._game.seats if not seat.is_robot]
        cards = self._draw(2 * len(self._game.seats) + _BOARD)
        self._face_down = {Area.BAXTER_CARDS: cards[:2], Area.BOARD: cards[2 : 2 + _BOARD]}
        for number, seat in enumerate(people):
            self._face_down[seat.shows_on] = hole = cards[2 + _BOARD + 2 * number :][:2]
            self._hand_over(seat, hole if seat in seats else ())
        return ()

    def read_hole(self) -> Cards:
        return self._face_down.pop(Area.BAXTER_CARDS)

    def read_row(
        self, row: Spot, what: str, new: int, known: Callable[[], Mapping[Spot, Card]]
    ) -> Cards:
        cards, self._face_down[row] = self._face_down[row][:new], self._face_down[row][new:]
        if set(cards) & set(known().values()):
            raise HandVoidedError("the operator corrected a card to one that was still to come")
        return cards

    def deal_board(self, street: str, lying: int, due: int) -> None:
        self._wait_a_beat()

    def show(self, seat: Seat) -> None:
        self._wait_a_beat()

    def stand_by(self) -> None: ...
    def muck(self, seat: Seat) -> None: ...
    def clear(self, spots: Sequence[Spot], mucked: int) -> None: ...

    def _draw(self, count: int) -> Cards:
        assert self._game.latest is not None
        hand = self._game.latest.number
        voids = self._deals[hand]
        self._deals = Counter({hand: voids + 1})
        dealt = self._journal.recall(
            "dealt", str, lambda: format_cards(self._deck(hand, voids)[:count])
        )
        return parse_cards(dealt)

    def _wait_a_beat(self) -> None:
        if not self._journal.replaying:
            self._beat()
