"""The person's betting spot, where Baxter reads their chips if they play with no screen."""

from __future__ import annotations

from baxter_poker.game.handling import Handling
from baxter_poker.game.protocols import LooseChip
from baxter_poker.game.signs import Cue, Wager
from baxter_poker.game.state import ChoreKind
from baxter_poker.holdem.betting import Options
from baxter_poker.table.chips import fewest
from baxter_poker.table.layout import Chips

ROOM = 6
"""How many chips can lie flat there, where the chip arm can see and reach them."""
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
    def crowded(self) -> bool:
        return len(self.lying) + _LARGEST_LIMIT_BET > ROOM

    @property
    def change_due(self) -> int:
        values = {str(stack.colour): stack.value for stack in self._chips.stacks}
        return max(sum(values.get(chip.colour, 0) for chip in self.lying) - self.worth, 0)

    def cue(self, options: Options, bet: int) -> Cue:
        return self._wager().for_action(options, bet)

    def instalment(self, amount: int) -> int:
        """As much of `amount` as there is room for."""
        if not self._handling.reads_the_table:
            return amount
        counts = zip(self._chips.values, fewest(self._chips, amount) or ())
        values = sorted((value for value, count in counts for _ in range(count)), reverse=True)
        return sum(values[: max(ROOM - len(self.lying), 0)])

    def request(self, amount: int) -> None:
        text = f"Please put {amount} on your betting spot"
        self._handling.request(ChoreKind.BET, text, amount, cue=self._wager().for_amount(amount))
        self.note(amount)

    def note(self, amount: int) -> None:
        """The person has just added that much."""
        self.worth += amount
        if not self._handling.reads_the_table:
            return
        wager = self._wager()
        self.lying = self._handling.insist_on_seeing(
            lambda glance: wager.holds(glance, amount),
            f"I cannot see the {amount} that you have just bet. Would you lay it flat on its spot?",
        ).chips

    def clear(self) -> None:
        self.lying, self.worth = (), 0

    def _wager(self) -> Wager:
        return Wager(self._chips, self.lying, self._gives_change)
