"""Sending the arms their goals, each journalled, and getting help with any that fails."""

from __future__ import annotations

from contextlib import contextmanager
from functools import partial
from typing import Callable, Iterator

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.dialogue.prompter import Prompter
from baxter_poker.display.stops import notice
from baxter_poker.interfaces.goals import (
    ZERO,
    Aim,
    ArmStatus,
    Attempt,
    Goal,
    Motion,
    Piece,
    Skill,
    Vector,
)
from baxter_poker.interfaces.observations import if_sure
from baxter_poker.interfaces.orders import HandVoidedError, SessionEndedError
from baxter_poker.interfaces.parts import Parts
from baxter_poker.interfaces.robot import Cause
from baxter_poker.interfaces.table_state import Reply
from baxter_poker.records.journal import Journal
from baxter_poker.table.spots import Area, Spot

_EMPTY_HANDED = (Skill.HOVER, Skill.PICK, Skill.FEEL)


class MisdealError(Exception):
    """A card has gone astray while Baxter dealt."""


class ArmClient:
    def __init__(
        self,
        parts: Parts,
        journal: Journal,
        announcer: Announcer,
        prompter: Prompter,
        reads_the_table: bool,
        result_stands: Callable[[], bool],
    ) -> None:
        self._arms, self._perception = parts.manipulation, parts.perception
        self._journal, self._announcer, self._prompter = journal, announcer, prompter
        self._reads_the_table = reads_the_table
        self._result_stands = result_stands
        self._is_dealing = False
        self._waits: tuple[Cause, ...] = ()
        self._placed: set[Piece] = set()
        self._misses: dict[Spot, Vector] = {}

    def attempt(self, goal: Goal) -> Attempt:
        self._journal.write("goal", goal=goal)
        perform = partial(self._arms.perform, goal, self._hear)
        attempt = self._journal.recall("done", Attempt, perform)
        self._prompter.arms_rest = goal.skill is Skill.REST and not attempt.error
        if goal.skill is Skill.PLACE and not attempt.error:
            self._placed.add(Piece(goal.spot, goal.level, goal.offset))
        return attempt

    def do(self, goal: Goal) -> Aim:
        if goal.skill in _EMPTY_HANDED:
            self._obey_any_orders()
        while (attempt := self.attempt(goal)).error:
            if attempt.dropped and self._is_dealing:
                raise MisdealError(attempt.error)
            if attempt.dropped:
                raise self.give_up(attempt.error)
            # Only a resting arm can see the check spot, and one that holds a piece cannot rest.
            if self._reads_the_table and goal.skill in _EMPTY_HANDED:
                self.attempt(Goal(Skill.REST))
            self._prompter.ask_for_help(f"{attempt.error}. Please check the table.")
            self.forget()
        return attempt.aim

    def rest(self) -> None:
        self.do(Goal(Skill.REST))

    def stand_back(self) -> None:
        """For a person who is to reach no further than the bets and the board."""
        rests = self._must_rest or self._prompter.arms_rest
        self.do(Goal(Skill.REST if rests else Skill.STAND_BACK))

    def make_way(self) -> None:
        """For a person who is to act. One who answers on the page need not wait for that."""
        if self._must_rest or self._prompter.arms_rest:
            self.rest()
        else:  # should it fail, so will the next request, which then gets help
            self._prompter.once_asked(partial(self.attempt, Goal(Skill.STAND_BACK)))

    def board_from_afar(self) -> Aim:
        """A view with no places, if the arms do not stand back between moves."""
        return Aim() if self._must_rest else self.do(Goal(Skill.STAND_BACK))

    def ready(self, spot: Spot) -> None:
        """Have the idle arm go there during the next move."""
        if not self._journal.is_unhurried:
            self.attempt(Goal(Skill.READY, spot))

    def forget(self) -> None:
        """Somebody may have moved the pieces."""
        self._placed, self._misses = set(), {}

    def locate(self, piece: Piece, chip: bool, look: int = 0) -> Vector | None:
        # Chips go beyond the board, where the card arm will have to watch.
        aim = self.do(Goal(Skill.HOVER, *piece[:2], look, offset=piece.offset, park=chip))
        find = partial(self._perception.locate, aim, chip)
        return if_sure(self._journal.recall("located", Vector, lambda: find() or ZERO))

    def pick(self, piece: Piece, chip: bool) -> None:
        """It looks first, unless it has put the piece there, or has seen that pile already."""

        def goal(miss: Vector | None) -> Goal:
            return Goal(Skill.PICK, piece.spot, piece.level, miss=miss or ZERO, offset=piece.offset)

        known = ZERO if piece in self._placed else self._misses.get(piece.spot)
        if known and piece.spot != Area.PERSON_BET and not self._journal.is_unhurried:
            self._obey_any_orders()
            if not self.attempt(goal(known)).error:
                return
            self.forget()
        if miss := self.locate(piece, chip):
            self._misses[piece.spot] = miss
        self.do(goal(miss))

    def move(self, source: Piece, target: Piece, chip: bool) -> None:
        self.pick(source, chip)
        self.do(Goal(Skill.PLACE, target.spot, target.level, offset=target.offset))

    @contextmanager
    def dealing(self) -> Iterator[None]:
        """Meanwhile a card that is lost raises `MisdealError`, and needs nobody's help."""
        self._is_dealing = True
        try:
            yield
        finally:
            self._is_dealing = False

    def give_up(self, reason: str) -> HandVoidedError:
        self.rest()
        then = "We must start this hand again"
        if self._result_stands():
            then = "The result stands, but I need your help"
        self._prompter.ask_for_help(f"{reason}. {then}.", [Reply.VOID])
        return HandVoidedError(reason)

    @property
    def _must_rest(self) -> bool:
        """Only a resting arm can read the person's gestures."""
        return self._reads_the_table or self._journal.is_unhurried

    def _obey_any_orders(self) -> None:
        """Between two pieces, when nothing is held that a void would leave in the air."""
        try:
            self._prompter.catch_up()
        except (HandVoidedError, SessionEndedError):
            self.rest()
            raise

    def _hear(self, status: ArmStatus) -> None:
        text = notice(status) if status.causes else ""
        # The order book journals the stops, which may also come while no goal is set.
        waits = status.causes if status.motion is Motion.WAITING else ()
        if waits != self._waits and status.motion is not Motion.STOPPED:
            self._journal.write("arms", motion=status.motion, causes=waits, nodes=())
        self._waits = waits
        if text != self._announcer.captions.notice:
            self._announcer.update(notice=text)
