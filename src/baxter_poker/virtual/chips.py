"""Stacks that are only the referee's numbers."""

from typing import Mapping

from baxter_poker.dialogue.gestures import ONLY_ON_THE_PAGE, Recogniser
from baxter_poker.holdem.betting import Options
from baxter_poker.interfaces.seats import Seat


class VirtualChips:
    """`ChipHandling` with nothing to move."""

    def check_the_table(self) -> None: ...
    def bet(self, seat: Seat, amount: int, seen: bool) -> None: ...
    def gather(self) -> None: ...
    def after_the_betting(self) -> None: ...
    def pay(self, stacks: Mapping[Seat, int], winnings: Mapping[Seat, int]) -> None: ...
    def restore(self, stacks: Mapping[Seat, int]) -> None: ...

    def make_way(self, seat: Seat, options: Options, bet: int) -> Recogniser:
        return ONLY_ON_THE_PAGE
