"""The person's betting spot, where Baxter reads their chips if they play with no screen."""

from __future__ import annotations

from baxter_poker.game.handling import Handling
from baxter_poker.game.protocols import LooseChip
from baxter_poker.game.signs import ROOM, Cue, Wager
from baxter_poker.game.state import ChoreKind
from baxter_poker.holdem.betting import Options
from baxter_poker.table.layout import Chips

_LARGEST_LIMIT_BET = 4  # chips


class BettingSpot:
    def __init__(self, handling: Handling, chips: Chips, gives_change: bool) -> None:
        self._handling = handling
        self._chips = chips
        self._gives_change = gives_change
        self.lying: tuple[LooseChip, ...] = ()
        """Empty if Baxter does not look."""
        self.worth = 0
        """What has been bet here, which is less than the chips' worth if change is due."""

    @property
    def needs_clearing(self) -> bool:
        """Before the person can bet again: for want of room, or of their change."""
        return len(self.lying) + _LARGEST_LIMIT_BET > ROOM or self.change_due > 0

    @property
    def change_due(self) -> int:
        values = {str(stack.colour): stack.value for stack in self._chips.stacks}
        return max(sum(values.get(chip.colour, 0) for chip in self.lying) - self.worth, 0)

    def cue(self, options: Options, bet: int) -> Cue:
        return self._wager().for_action(options, bet)

    def request(self, due: int) -> int:
        """Gives what the person adds, which is less if the spot is full before they are done."""
        text = f"Please put {due} on your betting spot"
        if self._handling.reads_the_table and due > ROOM:
            text += f", at most {ROOM} chips at a time"
        self._handling.request(ChoreKind.BET, text, due, cue=self._wager().for_amount(due))
        return self.count(due)

    def count(self, due: int) -> int:
        """What the person has just added."""
        if self._handling.reads_the_table:
            wager = self._wager()
            complaint = (
                f"I cannot see the {due} that you have bet. Would you lay it flat on its spot?"
            )
            glance = self._handling.insist_on_seeing(lambda g: wager.paid(g, due) > 0, complaint)
            self.lying, due = glance.chips, wager.paid(glance, due)
        self.worth += due
        return due

    def clear(self) -> None:
        self.lying, self.worth = (), 0

    def _wager(self) -> Wager:
        return Wager(self._chips, self.lying, self._gives_change)
