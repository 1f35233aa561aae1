"""Bringing cards and a camera together. When Baxter is unsure it looks again, and then asks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Callable, Iterator, Mapping, Protocol

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.dialogue.gestures import for_chore
from baxter_poker.dialogue.prompter import Prompter
from baxter_poker.holdem.cards import Card, Cards, parse_card
from baxter_poker.interfaces.goals import VIEWS, Aim, Goal, Piece, Skill
from baxter_poker.interfaces.observations import Reading, ReadRequest
from baxter_poker.interfaces.parts import Perception
from baxter_poker.interfaces.table_state import ChoreKind, Mood
from baxter_poker.records.journal import Journal
from baxter_poker.table.spots import Area, Spot


class Aiming(Protocol):
    def do(self, goal: Goal) -> Aim: ...
    def pick(self, piece: Piece, chip: bool) -> None: ...
    def ready(self, spot: Spot) -> None: ...
    def board_from_afar(self) -> Aim: ...
    def rest(self) -> None: ...
    def forget(self) -> None: ...


@dataclass
class CardReader:
    """It runs beside the referee, and journals each reading."""

    _perception: Perception
    _arms: Aiming
    _lifts_cards: bool
    _prompter: Prompter
    _announcer: Announcer
    _journal: Journal
    _corrected: Callable[[], set[Spot]] = set

    def read_hole(self) -> Cards:
        read = self._read_lifted if self._lifts_cards else self._read_presented
        cards: Cards = ()
        for spot in Area.BAXTER_CARDS.first(2):
            cards += self._insist("my card", partial(read, spot, cards))
        return cards

    def read_row(
        self, row: Spot, what: str, new: int, known: Callable[[], Mapping[Spot, Card]]
    ) -> Cards:
        """The `new` cards of a row. What is `known` is asked each time, as it may be corrected."""

        def look() -> Cards:
            cards = known()
            lying = {spot: card for spot, card in cards.items() if spot.area == row}
            # A card that was misread once may well be misread again.
            unchecked = self._corrected() & lying.keys()
            present = tuple(card for spot, card in lying.items() if spot not in unchecked)
            absent = tuple(card for spot, card in cards.items() if spot not in lying)
            spots = row.first(len(lying) + new)
            seen = zip(spots, self._look(row, row, len(spots), present, absent))
            fresh = [card for spot, card in seen if spot not in unchecked and card not in present]
            return tuple(fresh) if len({*fresh} - {*cards.values()}) == len(fresh) == new else ()

        return self._insist(what, look)

    def read_held(self, spot: Spot, absent: Cards) -> Cards:
        """The card on the cup, which belongs on `spot`; none if no view leaves Baxter sure."""
        return self._look(Area.HELD, spot, 1, (), absent)

    def _read_lifted(self, spot: Spot, absent: Cards) -> Cards:
        if not absent:
            self._arms.ready(Area.HELD)
        self._arms.pick(Piece(spot), chip=False)
        cards = self.read_held(spot, absent)
        self._arms.do(Goal(Skill.PLACE, spot))
        return cards

    def _read_presented(self, spot: Spot, absent: Cards) -> Cards:
        """The camera is in place before the person's hand comes, and stays until it has gone."""
        index, aim = int(spot.member), self._arms.do(Goal(Skill.AIM, Area.PRESENTED))
        request, recogniser = self._prompter.request, for_chore(ChoreKind.PRESENT)
        text = f"Please hold my {('first', 'second')[index]} card up to my camera, without looking"
        request(text, recogniser, ChoreKind.PRESENT, index)
        cards = self._read(aim, spot, 0, (), absent)
        request("Please put it back, face down", recogniser, ChoreKind.PUT_BACK, index)
        return cards

    def _look(self, at: Spot, spot: Spot, count: int, present: Cards, absent: Cards) -> Cards:
        """The cards there, or none if no view of them leaves it sure."""
        for view, aim in enumerate(self._views(at)):
            aim = replace(aim, places=aim.places[:count])
            if cards := self._read(aim, spot, view, present, absent):
                return cards
        return ()

    def _views(self, at: Spot) -> Iterator[Aim]:
        if at == Area.BOARD and (aim := self._arms.board_from_afar()).places:
            yield aim
        for look in range(VIEWS):
            yield self._arms.do(Goal(Skill.AIM, at, look=look))

    def _read(self, aim: Aim, spot: Spot, view: int, present: Cards, absent: Cards) -> Cards:
        look = ReadRequest(aim, tuple(map(repr, present)), tuple(map(repr, absent)))
        self._journal.write("look", spot=spot, view=view)
        reading = self._journal.recall("read", Reading, partial(self._perception.read, look))
        return tuple(map(parse_card, reading.cards))

    def _insist(self, what: str, read: Callable[[], Cards]) -> Cards:
        self._announcer.say(f"Reading {what}", Mood.LOOKING)
        while not (cards := read()):
            self._arms.rest()
            self._arms.forget()
            self._prompter.ask_for_help(
                f"I cannot read {what}. Is a camera covered, or a card off its spot?"
            )
        return cards
