"""What all work on the table is done with, and how the person is asked for their part in it."""

from __future__ import annotations

from functools import partial
from typing import Callable, NamedTuple, Sequence

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.dialogue.gesture_tracking import GlancePoller
from baxter_poker.dialogue.gestures import Recogniser, for_chore
from baxter_poker.dialogue.prompter import Prompter
from baxter_poker.interfaces.observations import Glance
from baxter_poker.interfaces.seats import LONE_PERSON, Seat
from baxter_poker.interfaces.table_state import ChoreKind, Reply
from baxter_poker.records.journal import Journal
from baxter_poker.table.layout import Table
from baxter_poker.workcell.arm_client import ArmClient

_IN_FRONT = (ChoreKind.BET, ChoreKind.GATHER, ChoreKind.BOARD, ChoreKind.MUCK, ChoreKind.SHOW)
_THEIR_OWN = (ChoreKind.TAKE_CARDS, ChoreKind.TAKE_CHIPS, ChoreKind.TAKE_SHARE)
"""None of these chores, nor of those in front, touches a piece that an arm will pick."""


class Workcell(NamedTuple):
    """The arms and the person's hands take turns in it, so the arms withdraw before any request."""

    table: Table
    arms: ArmClient
    prompter: Prompter
    announcer: Announcer
    journal: Journal
    poller: GlancePoller | None
    """None unless Baxter reads the table."""

    def request(
        self,
        kind: ChoreKind,
        text: str,
        amount: int = 0,
        chips: Sequence[int] = (),
        recogniser: Recogniser | None = None,
        who: Seat = LONE_PERSON,
    ) -> None:
        """Among several people, a chore that is not said to be for one of them is anybody's."""
        (self.arms.stand_back if kind in _IN_FRONT else self.arms.rest)()
        if kind not in (*_IN_FRONT, *_THEIR_OWN):
            self.arms.forget()
        recogniser = recogniser or for_chore(kind, seat=who)
        self.prompter.request(text, recogniser, kind, amount, chips, who)

    def try_again(self, complaint: str) -> bool:
        """False if the person would rather go on as things are."""
        self.arms.rest()
        self.arms.forget()
        return self.prompter.ask_for_help(complaint, (Reply.RETRY, Reply.GO_ON)) is Reply.RETRY

    def glance(self, wanted: Callable[[Glance], bool], of_cards: bool, most: int) -> Glance:
        """The first of a few that is as `wanted`, or else the last, with nothing in the way."""
        assert self.poller is not None
        look = partial(self.poller.first, wanted, of_cards, most)
        while (glance := self.journal.recall("saw", Glance, look)).hand or not glance.covered:
            self.prompter.ask_for_help("I cannot see the table. Is something in the way?")
        return glance
