"""Bringing cards and a camera together. When Baxter is unsure it looks again, and then asks."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Callable, Mapping

from baxter_poker.game.protocols import Perception, Reading, ReadRequest
from baxter_poker.game.signs import for_chore
from baxter_poker.game.state import ChoreKind, Mood
from baxter_poker.game.workcell import Workcell
from baxter_poker.holdem.cards import Card, Cards, parse_card
from baxter_poker.robot.goals import Aim, Goal, Piece, Skill
from baxter_poker.robot.postures import VIEWS
from baxter_poker.table.spots import Area, Spot


class CameraCardReader:
    """The `CardReader`. It runs beside the referee, and journals each reading."""

    def __init__(self, cell: Workcell, perception: Perception) -> None:
        self._cell = cell
        self._perception = perception

    def read_hole(self) -> Cards:
        read = self._read_lifted if self._cell.table.arms.lifts_cards else self._read_presented
        cards: Cards = ()
        for spot in Area.BAXTER_CARDS.first(2):
            cards += self._insist("my card", partial(read, spot, cards))
        return cards

    def read_row(
        self, row: Spot, what: str, new: int, known: Callable[[], Mapping[Spot, Card]]
    ) -> Cards:
        def look() -> Cards:
            present = tuple(card for spot, card in known().items() if spot.area == row)
            absent = tuple(card for card in known().values() if card not in present)
            cards = self._look(row, row, len(present) + new, present, absent)
            return tuple(card for card in cards if card not in present)

        return self._insist(what, look)

    def read_held(self, spot: Spot, absent: Cards) -> Cards:
        return self._look(Area.HELD, spot, 1, (), absent)

    def _read_lifted(self, spot: Spot, absent: Cards) -> Cards:
        self._cell.arms.pick(Piece(spot), chip=False)
        cards = self.read_held(spot, absent)
        self._cell.arms.do(Goal(Skill.PLACE, spot))
        return cards

    def _read_presented(self, spot: Spot, absent: Cards) -> Cards:
        """The camera is in place before the person's hand comes, and stays until it has gone."""
        index, aim = int(spot.member), self._cell.arms.do(Goal(Skill.AIM, Area.PRESENTED))
        request, recogniser = self._cell.prompter.request, for_chore(ChoreKind.PRESENT)
        text = f"Please hold my {('first', 'second')[index]} card up to my camera, without looking"
        request(text, recogniser, ChoreKind.PRESENT, index)
        cards = self._read(aim, spot, 0, (), absent)
        request("Please put it back, face down", recogniser, ChoreKind.PUT_BACK, index)
        return cards

    def _look(self, at: Spot, spot: Spot, count: int, present: Cards, absent: Cards) -> Cards:
        """The cards there, or none if no view of them leaves it sure."""
        for view in range(VIEWS):
            aim = self._cell.arms.do(Goal(Skill.AIM, at, look=view))
            aim = replace(aim, places=aim.places[:count])
            if cards := self._read(aim, spot, view, present, absent):
                return cards
        return ()

    def _read(self, aim: Aim, spot: Spot, view: int, present: Cards, absent: Cards) -> Cards:
        look = ReadRequest(aim, tuple(map(repr, present)), tuple(map(repr, absent)))
        self._cell.journal.write("look", spot=spot, view=view)
        reading = self._cell.journal.recall("read", Reading, partial(self._perception.read, look))
        return tuple(map(parse_card, reading.cards))

    def _insist(self, what: str, read: Callable[[], Cards]) -> Cards:
        self._cell.announcer.say(f"Reading {what}", Mood.LOOKING)
        while not (cards := read()):
            self._cell.arms.rest()
            self._cell.prompter.ask_for_help(
                f"I cannot read {what}. Is a camera covered, or a card off its spot?"
            )
        return cards
