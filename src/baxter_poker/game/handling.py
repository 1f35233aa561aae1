"""Baxter's part in the physical game. When it is unsure it looks again, then asks."""

from __future__ import annotations

from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Callable, Iterator, Mapping, NoReturn, Sequence

from baxter_poker.game.announcer import Announcer
from baxter_poker.game.desk import HandVoidedError
from baxter_poker.game.drift import drift, drift_as_first_released, suspect
from baxter_poker.game.journal import Journal
from baxter_poker.game.narration import notice
from baxter_poker.game.protocols import Attempt, Eyes, Glance, Hands, Look, Reading
from baxter_poker.game.signs import DONE, ONLY_ON_THE_PAGE, Cue, for_chore, tap
from baxter_poker.game.state import Choice, ChoreKind
from baxter_poker.holdem.cards import Card, Cards, parse_card
from baxter_poker.robot.goals import HELD, PRESENTED, Aim, ArmStatus, Goal, Piece, Place, Skill
from baxter_poker.robot.postures import LOOKS
from baxter_poker.table.layout import Arms

RETRY, VOID, GO_ON = "retry", "void", "continue"
HOLE_SPOTS = ("baxter_cards.0", "baxter_cards.1")
_PATIENT_GLANCES = 12


class MisdealError(Exception):
    """A card has gone astray while Baxter dealt."""


class Handling:
    """Whatever Baxter's grippers cannot do, it asks the person to do."""

    def __init__(
        self, hands: Hands, eyes: Eyes, arms: Arms, announcer: Announcer, journal: Journal
    ) -> None:
        self._hands = hands
        self._eyes = eyes
        self._announcer = announcer
        self._journal = journal
        self.arms = arms
        self.reads_the_table = announcer.onlooker is not None
        self.say = announcer.say
        self._is_dealing = self._is_at_rest = False

    def read_hole(self) -> Cards:
        read = self._read_lifted if self.arms.lifts_cards else self._read_presented
        cards: Cards = ()
        for spot in HOLE_SPOTS:
            cards += self._insist("my card", partial(read, spot, cards))
        return cards

    def read_row(
        self, row: str, what: str, new: int, known: Callable[[], dict[str, Card]]
    ) -> Cards:
        """The `new` cards of a row. What is `known` is asked each time, as it may be corrected."""

        def look() -> Cards:
            present = tuple(card for spot, card in known().items() if spot.startswith(row))
            absent = tuple(card for card in known().values() if card not in present)
            cards = self.look(row, len(present) + new, present, absent)
            return tuple(card for card in cards if card not in present)

        return self._insist(what, look)

    def check_for_drift(self, tops: Mapping[str, int]) -> None:
        """Look at the top chip of each stack, which should be where the table file says."""
        self._announcer.say("Checking the table", "looking")
        self.rest()
        while complaint := self._drift(tops):
            if not self.try_again(complaint):
                return

    def _drift(self, tops: Mapping[str, int]) -> str:
        misses = {spot: self.locate(Piece(spot, top), chip=True) for spot, top in tops.items()}
        if not (spot := suspect(misses)):
            return ""
        if self._journal.replaying and not self._journal.next_is("suspect"):
            return drift_as_first_released(misses)
        self._journal.write("suspect", spot=spot)
        return drift(spot, misses[spot], self.locate(Piece(spot, tops[spot]), chip=True, look=1))

    def move_chip(self, source: Piece, target: Piece) -> None:
        self._pick(source, chip=True)
        self.do(Goal(Skill.PLACE, target.spot, target.level, offset=target.offset))

    def feel(self, top: Piece) -> float:
        """How much taller than expected a pile is."""
        return self.do(Goal(Skill.FEEL, top.spot, top.level)).rise

    def glance(self, wanted: Callable[[Glance], bool], of_cards: bool, most: int) -> Glance:
        """The first of a few that is as `wanted`, or else the last, with nothing in the way."""
        onlooker = self._announcer.onlooker
        assert onlooker is not None
        look = partial(onlooker.first, wanted, of_cards, most)
        while (glance := self._journal.recall("saw", Glance, look)).hand or not glance.covered:
            self._ask_for_help("I cannot see the table. Is something in the way?", (RETRY, VOID))
        return glance

    def insist_on_seeing(self, wanted: Callable[[Glance], bool], complaint: str) -> Glance:
        while not wanted(glance := self.glance(wanted, of_cards=False, most=_PATIENT_GLANCES)):
            self._ask_for_help(complaint, (RETRY, VOID))
        return glance

    @contextmanager
    def dealing(self) -> Iterator[None]:
        """Meanwhile a card that is lost raises `MisdealError`, and needs nobody's help."""
        self._is_dealing = True
        try:
            yield
        finally:
            self._is_dealing = False

    def call_a_misdeal(self, reason: str) -> None:
        self._journal.write("misdeal", reason=reason)
        self._announcer.note(f"Misdeal: {reason}")

    def try_again(self, complaint: str) -> bool:
        """False if the person would rather go on as things are."""
        self.rest()
        return self._ask_for_help(complaint, (RETRY, GO_ON)) == RETRY

    def give_up(self, reason: str) -> NoReturn:
        self.rest()
        then = (
            "The result stands, but I need your help"
            if self._announcer.state.result
            else "We must start this hand again"
        )
        self._ask_for_help(f"{reason}. {then}.", (VOID,))
        raise HandVoidedError(reason)

    def muck(self) -> None:
        if not self.arms.lifts_cards:
            self.request(ChoreKind.MUCK_MINE, "Please put my cards in the muck, face down")
            return
        for level, spot in enumerate(HOLE_SPOTS):
            self._pick(Piece(spot), chip=False)
            self.do(Goal(Skill.PLACE, "muck", level))

    def show(self) -> None:
        if not self.arms.turns_cards:
            self.request(ChoreKind.SHOW_MINE, "Please turn my cards over")
            return
        for index, spot in enumerate(HOLE_SPOTS):
            self._pick(Piece(spot), chip=False)
            self.do(Goal(Skill.TURN_OVER))
            self.do(Goal(Skill.PLACE, f"baxter_showdown.{index}"))

    def rest(self) -> None:
        self.do(Goal(Skill.REST))

    def request(
        self,
        kind: ChoreKind,
        text: str,
        amount: int = 0,
        chips: Sequence[int] = (),
        cue: Cue | None = None,
    ) -> None:
        """The arms and the person's hands take turns over the table."""
        self.rest()
        self._announcer.request(kind, text, amount, chips, cue or for_chore(kind))

    def locate(self, piece: Piece, chip: bool, look: int = 0) -> Place:
        # Chips go beyond the board, where the card arm will have to watch.
        aim = self.do(Goal(Skill.HOVER, *piece[:2], look, offset=piece.offset, park=chip))
        return self._journal.recall("located", Place, partial(self._eyes.locate, aim, chip))

    def _pick(self, piece: Piece, chip: bool) -> None:
        miss = self.locate(piece, chip)
        self.do(Goal(Skill.PICK, piece.spot, piece.level, miss=miss, offset=piece.offset))

    def _read_lifted(self, spot: str, absent: Cards) -> Cards:
        self._pick(Piece(spot), chip=False)
        cards = self.look(HELD, 1, (), absent, spot)
        self.do(Goal(Skill.PLACE, spot))
        return cards

    def _read_presented(self, spot: str, absent: Cards) -> Cards:
        """The camera is in place before the person's hand comes, and stays until it has gone."""
        index, aim = HOLE_SPOTS.index(spot), self.do(Goal(Skill.AIM, PRESENTED))
        text = f"Please hold my {('first', 'second')[index]} card up to my camera, without looking"
        self._announcer.request(ChoreKind.PRESENT, text, index, (), tap(DONE))
        cards = self._read(Look(aim, (), tuple(map(repr, absent))), spot, 0)
        self._announcer.request(
            ChoreKind.PUT_BACK, "Please put it back, face down", index, (), tap(DONE)
        )
        return cards

    def look(self, at: str, count: int, present: Cards, absent: Cards, spot: str = "") -> Cards:
        """The cards there, or none if no view of them leaves it sure."""
        for view in range(LOOKS):
            aim = self.do(Goal(Skill.AIM, at, look=view))
            aim = replace(aim, places=aim.places[:count])
            look = Look(aim, tuple(map(repr, present)), tuple(map(repr, absent)))
            if cards := self._read(look, spot or at, view):
                return cards
        return ()

    def _read(self, look: Look, spot: str, view: int) -> Cards:
        self._journal.write("look", spot=spot, view=view)
        reading = self._journal.recall("read", Reading, partial(self._eyes.read, look))
        return tuple(map(parse_card, reading.cards))

    def _insist(self, what: str, read: Callable[[], Cards]) -> Cards:
        self._announcer.say(f"Reading {what}", "looking")
        while not (cards := read()):
            self.rest()
            self._ask_for_help(
                f"I cannot read {what}. Is a camera covered, or a card off its spot?", (RETRY, VOID)
            )
        return cards

    def do(self, goal: Goal) -> Aim:
        while True:
            attempt = self.attempt(goal)
            if not attempt.error:
                return attempt.aim
            if attempt.dropped and self._is_dealing:
                raise MisdealError(attempt.error)
            if attempt.dropped:
                self.give_up(attempt.error)
            # Only a resting arm can see the check spot, and one that holds a piece cannot rest.
            is_empty_handed = goal.skill in (Skill.HOVER, Skill.PICK, Skill.FEEL)
            if self.reads_the_table and is_empty_handed:
                self.attempt(Goal(Skill.REST))
            self._ask_for_help(f"{attempt.error}. Please check the table.", (RETRY, VOID))

    def attempt(self, goal: Goal) -> Attempt:
        self._journal.write("goal", goal=goal)
        perform = partial(self._hands.perform, goal, self._hear_from_the_arms)
        attempt = self._journal.recall("done", Attempt, perform)
        self._is_at_rest = goal.skill is Skill.REST and not attempt.error
        return attempt

    def _hear_from_the_arms(self, status: ArmStatus) -> None:
        text = notice(status) if status.causes else ""
        if text != self._announcer.state.notice:
            self._journal.write("arms", motion=status.motion, causes=status.causes)
            self._announcer.update(notice=text)

    def _ask_for_help(self, text: str, choices: Sequence[str]) -> str:
        before = self._announcer.state
        self._journal.write("help", text=text)
        self._announcer.update(activity=text, mood="puzzled", notice="")
        cue = None if self._is_at_rest else ONLY_ON_THE_PAGE
        _, answer = self._announcer.ask("help", text, [Choice(name) for name in choices], cue)
        if answer.choice == VOID:
            raise HandVoidedError(text)
        self._announcer.update(activity=before.activity, mood=before.mood, turn=before.turn)
        return answer.choice
