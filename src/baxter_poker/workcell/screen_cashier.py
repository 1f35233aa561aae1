"""The cashier of a table that has cards but no chips."""

from baxter_poker.dialogue.gestures import Recogniser
from baxter_poker.holdem.betting import Options
from baxter_poker.interfaces.seats import Seat
from baxter_poker.virtual.chips import VirtualChips
from baxter_poker.workcell.cell import Workcell
from baxter_poker.workcell.lesson import Lesson


class ScreenCashier(VirtualChips):
    def __init__(self, cell: Workcell) -> None:
        self._cell = cell
        self._lesson = cell.poller and Lesson(cell, cell.poller, has_chips=False)

    def check_the_table(self) -> None:
        if self._lesson:
            self._lesson.take()
            self._lesson = None

    def make_way(self, seat: Seat, options: Options, bet: int) -> Recogniser:
        """A person who is asked may reach for their cards, whatever the page offers."""
        self._cell.arms.make_way()
        return super().make_way(seat, options, bet)
