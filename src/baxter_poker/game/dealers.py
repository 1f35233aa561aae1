"""Who handles the deck: the person, or Baxter."""

from __future__ import annotations

from contextlib import suppress
from typing import Sequence

from baxter_poker.game.desk import HandVoidedError
from baxter_poker.game.handling import HOLE_SPOTS, Handling, MisdealError
from baxter_poker.game.protocols import Glance
from baxter_poker.game.signs import for_chore
from baxter_poker.game.state import BAXTER, ChoreKind
from baxter_poker.holdem.cards import DECK, Cards
from baxter_poker.robot.goals import HELD, NO_WAY, Goal, Piece, Skill

_PERSONS_SPOTS = ("person_showdown.0", "person_showdown.1")
_MOST_MISDEALS = 3
_SECOND_GLANCES = 3


class PersonDeals:
    def __init__(self, handling: Handling) -> None:
        self._handling = handling

    def deal(self, seats: Sequence[str]) -> Cards:
        """Two cards each. Gives Baxter's, if it has come to see them."""
        self._handling.request(ChoreKind.DEAL, "Please shuffle and deal")
        return ()

    def deal_board(self, street: str, lying: int, due: int) -> None:
        cue = for_chore(ChoreKind.BOARD, lying + due)
        self._handling.request(ChoreKind.BOARD, f"Please deal the {street}", due, cue=cue)

    def clear(self, spots: Sequence[str], mucked: int) -> None:
        """Cards lie on `spots` after a hand. The person gathers them with the next deal."""


class BaxterDeals(PersonDeals):
    """The person's cards go straight from the deck to their spots, under a cup pointing down."""

    def __init__(self, handling: Handling) -> None:
        super().__init__(handling)
        self._left = self._burned = 0
        self._deck_miss = NO_WAY

    def deal(self, seats: Sequence[str]) -> Cards:
        text = "Please shuffle, and put the deck on its spot"
        for _ in range(_MOST_MISDEALS):
            self._handling.request(ChoreKind.SHUFFLE, text)
            try:
                with self._handling.dealing():
                    cards = self._deal_holes(seats)
            except MisdealError as misdeal:
                text = f"Misdeal: {misdeal}. Please gather the cards and shuffle again"
                self._handling.call_a_misdeal(str(misdeal))
            else:
                self._handling.request(ChoreKind.TAKE_CARDS, "Please take your cards")
                return cards
        return self._handling.give_up(
            f"I have misdealt {_MOST_MISDEALS} times, so the deck may be sticky"
        )

    def deal_board(self, street: str, lying: int, due: int) -> None:
        self._handling.say(f"Dealing the {street}")
        spots = [f"board.{n}" for n in range(lying + due)]
        try:
            with self._handling.dealing():
                self._draw(Goal(Skill.PLACE, "burn", self._burned))
                self._burned += 1
                for spot in spots[lying:]:
                    place = Goal(Skill.PLACE, spot, park=spot == spots[-1])
                    self._draw(Goal(Skill.TURN_OVER), place)
                self._handling.do(Goal(Skill.AIM, "board"))
                self._inspect(spots, face_up=True)
        except MisdealError as misdeal:
            self._handling.call_a_misdeal(str(misdeal))
            raise HandVoidedError(f"a misdeal: {misdeal}") from None

    def clear(self, spots: Sequence[str], mucked: int) -> None:
        """A card that is gone or falls does no harm: the person is about to gather them all."""
        self._handling.say("Gathering the cards")
        with suppress(MisdealError), self._handling.dealing():
            for spot in spots:
                if not self._handling.attempt(Goal(Skill.PICK, spot)).error:
                    self._handling.do(Goal(Skill.PLACE, "muck", mucked))
                    mucked += 1

    def _deal_holes(self, seats: Sequence[str]) -> Cards:
        """Baxter reads each of its own cards on its way from the deck."""
        self._handling.say("Dealing")
        self._left, self._burned = len(DECK), 0
        self._deck_miss = self._handling.locate(Piece("deck", self._left - 1), chip=False)
        cards: Cards = ()
        for own, persons in zip(HOLE_SPOTS, _PERSONS_SPOTS):
            for who in seats:
                if who != BAXTER:
                    self._draw(Goal(Skill.PLACE, persons))
                    continue
                self._draw()
                card = self._handling.look(HELD, 1, (), cards, own)
                self._handling.do(Goal(Skill.PLACE, own, park=True))
                cards += card
        self._handling.rest()
        self._inspect([*HOLE_SPOTS, *_PERSONS_SPOTS], face_up=False)
        return cards if len(cards) == len(HOLE_SPOTS) else ()

    def _draw(self, *then: Goal) -> None:
        self._left -= 1
        for goal in (Goal(Skill.PICK, "deck", self._left, miss=self._deck_miss), *then):
            self._handling.do(goal)

    def _inspect(self, spots: Sequence[str], face_up: bool) -> None:
        def fault(glance: Glance) -> str:
            if not set(spots) <= set(glance.covered):
                return "a card is not on its spot"
            if not face_up and set(spots) & set(glance.faces):
                return "a card has shown its face"
            return "two cards stuck together" if set(spots) & set(glance.doubled) else ""

        # The board, which alone lies face up, is under the chip arm's camera.
        seen = self._handling.glance(lambda g: not fault(g), not face_up, _SECOND_GLANCES)
        if problem := fault(seen):
            raise MisdealError(problem)
