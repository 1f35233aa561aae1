"""The betting spot, where Baxter reads the chips of a person who plays with no screen.

Several people use it in turn, since it is the one place that the chip arm and both cameras serve.
"""

from __future__ import annotations

from dataclasses import replace

from baxter_poker.dialogue.gestures import ROOM, Wager
from baxter_poker.dialogue.sights import sight
from baxter_poker.interfaces.goals import Piece
from baxter_poker.interfaces.observations import Glance, LooseChip
from baxter_poker.interfaces.seats import LONE_PERSON
from baxter_poker.interfaces.table_state import ChoreKind, Reply
from baxter_poker.table.spots import Area
from baxter_poker.workcell.cell import Workcell

_LARGEST_LIMIT_BET = 4  # chips
_PATIENT_GLANCES = 12


class BettingSpot:
    def __init__(self, cell: Workcell, gives_change: bool) -> None:
        self._cell, self._chips = cell, cell.table.chips
        self._gives_change = gives_change
        self.lying: tuple[LooseChip, ...] = ()
        """Empty if Baxter does not look."""
        self.worth = 0
        """What has been bet here, which is less than the chips' worth if change is due."""
        self.bettor = LONE_PERSON
        """Who has bet here last. Any change is theirs."""

    @property
    def needs_clearing(self) -> bool:
        """Before the person can bet again: for want of room, or of their change."""
        return len(self.lying) + _LARGEST_LIMIT_BET > ROOM or self.change_due > 0

    @property
    def change_due(self) -> int:
        return max(sum(self._chips.value_of(chip.colour) for chip in self.lying) - self.worth, 0)

    @property
    def wager(self) -> Wager:
        return Wager(self._chips, self.lying, self._gives_change)

    def request(self, due: int) -> int:
        """Gives what the person adds, which is less if the spot is full before they are done."""
        whose = "the" if self.bettor.is_one_of_several else "your"
        text = f"Please put {due} on {whose} betting spot"
        if self._cell.poller and due > ROOM:
            text += f", at most {ROOM} chips at a time"
        self._cell.request(ChoreKind.BET, text, due, (), self.wager.for_amount(due), self.bettor)
        return self.count(due)

    def count(self, due: int) -> int:
        """What the person has just added."""
        if self._cell.poller:
            glance = self._insist_on_seeing(due)
            self.lying, due = glance.chips, self.wager.paid(glance, due) or due
        self.worth += due
        return due

    def piece(self, chip: LooseChip) -> Piece:
        """Where an arm finds it."""
        level = round(chip.offset.z / self._chips.thickness)
        return Piece(Area.PERSON_BET, level, replace(chip.offset, z=0))

    def clear(self) -> None:
        self.lying, self.worth = (), 0

    def _insist_on_seeing(self, due: int) -> Glance:
        def is_paid(glance: Glance) -> bool:
            return self.wager.paid(glance, due) > 0

        text = f"I cannot see the {due} that you have bet. Would you lay it flat on its spot?"
        replies = [Reply.RETRY, Reply.VOID]
        while not is_paid(glance := self._cell.glance(is_paid, False, _PATIENT_GLANCES)):
            self._cell.announcer.note(sight(glance, [Area.PERSON_BET]))
            if self._cell.prompter.ask_for_help(text, replies) is Reply.GO_ON:
                break
            if not self._gives_change:  # no arm has to find these chips, so they can be trusted
                replies = [Reply.RETRY, Reply.GO_ON, Reply.VOID]
        return glance
