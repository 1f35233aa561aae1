"""Baxter's part in the physical game. When it is unsure it looks again, then asks."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Callable, Sequence

from baxter_poker.game.announcer import Announcer
from baxter_poker.game.journal import Journal
from baxter_poker.game.protocols import Eyes, Hands, Look
from baxter_poker.game.state import Choice, ChoreKind
from baxter_poker.holdem.cards import Cards, parse_card
from baxter_poker.robot.goals import HELD, Aim, DroppedError, Goal, Skill
from baxter_poker.robot.postures import LOOKS
from baxter_poker.robot.protocol import ArmError

RETRY, VOID = "retry", "void"
HOLE_SPOTS = ("baxter_cards.0", "baxter_cards.1")


class HandVoidedError(Exception):
    """The person chose to give up on this hand, and every chip goes back."""


class Handling:
    def __init__(self, hands: Hands, eyes: Eyes, announcer: Announcer, journal: Journal) -> None:
        self._hands = hands
        self._eyes = eyes
        self._announcer = announcer
        self._journal = journal

    def read_hole(self) -> Cards:
        cards: Cards = ()
        for spot in HOLE_SPOTS:
            cards += self._insist("my card", partial(self._read_lifted, spot, cards))
        return cards

    def read_row(self, row: str, what: str, new: int, present: Cards, absent: Cards) -> Cards:
        """The `new` cards that lie face up in a row, beside those already read."""
        look = partial(self._look, row, len(present) + new, present, absent)
        return tuple(card for card in self._insist(what, look) if card not in present)

    def move(self, source: str, level: int, target: str, target_level: int) -> None:
        self._do(Goal(Skill.PICK, source, level))
        self._do(Goal(Skill.PLACE, target, target_level))

    def muck(self) -> None:
        for level, spot in enumerate(HOLE_SPOTS):
            self.move(spot, 0, "muck", level)

    def show(self) -> None:
        for index, spot in enumerate(HOLE_SPOTS):
            self._do(Goal(Skill.PICK, spot))
            self._do(Goal(Skill.TURN_OVER))
            self._do(Goal(Skill.PLACE, f"baxter_showdown.{index}"))

    def rest(self) -> None:
        self._do(Goal(Skill.REST))

    def request(
        self, kind: ChoreKind, text: str, amount: int = 0, chips: Sequence[int] = ()
    ) -> None:
        """The arms and the person's hands take turns over the table."""
        self.rest()
        self._announcer.request(kind, text, amount, chips)

    def _read_lifted(self, spot: str, absent: Cards) -> Cards:
        self._do(Goal(Skill.PICK, spot))
        cards = self._look(HELD, 1, (), absent, spot)
        self._do(Goal(Skill.PLACE, spot))
        return cards

    def _look(self, at: str, count: int, present: Cards, absent: Cards, spot: str = "") -> Cards:
        """The cards there, or none if no view of them leaves it sure."""
        for view in range(LOOKS):
            aim = self._do(Goal(Skill.AIM, at, look=view))
            aim = replace(aim, places=aim.places[:count])
            reading = self._eyes.read(
                Look(aim, tuple(map(repr, present)), tuple(map(repr, absent)))
            )
            self._journal.write("read", spot=spot or at, view=view, reading=reading)
            if not reading.doubt:
                return tuple(map(parse_card, reading.cards))
        return ()

    def _insist(self, what: str, read: Callable[[], Cards]) -> Cards:
        self._announcer.say(f"Reading {what}", "looking")
        while not (cards := read()):
            self.rest()
            self._ask_for_help(
                f"I cannot read {what}. Is a camera covered, or a card off its spot?", (RETRY, VOID)
            )
        return cards

    def _do(self, goal: Goal) -> Aim:
        while True:
            self._journal.write("goal", goal=goal)
            try:
                return self._hands.perform(goal)
            except DroppedError as error:
                self._ask_for_help(f"{error}. We must start this hand again.", (VOID,))
            except ArmError as error:
                self._ask_for_help(f"{error}. Please check the table.", (RETRY, VOID))

    def _ask_for_help(self, text: str, choices: Sequence[str]) -> None:
        before = self._announcer.state
        self._journal.write("help", text=text)
        self._announcer.say(text, "puzzled")
        _, answer = self._announcer.ask("help", text, [Choice(name) for name in choices])
        if answer.choice == VOID:
            raise HandVoidedError(text)
        self._announcer.update(activity=before.activity, mood=before.mood, turn=before.turn)
