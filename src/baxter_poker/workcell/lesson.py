"""Before the first hand, Baxter learns the empty table and is shown one chip of each colour."""

from __future__ import annotations

import math
from functools import partial
from typing import Callable, Sequence

from baxter_poker.dialogue.gesture_tracking import GlancePoller
from baxter_poker.dialogue.gestures import ROOM, for_lesson, is_clear
from baxter_poker.interfaces.observations import Glance, LooseChip
from baxter_poker.interfaces.table_state import ChoreKind, Mood
from baxter_poker.workcell.cell import Workcell

_GLANCES = 4


class Lesson:
    """Nothing in it has to be done: the colours' names stand in for chips that are not shown."""

    def __init__(self, cell: Workcell, poller: GlancePoller, has_chips: bool = True) -> None:
        self._cell, self._poller, self._perception = cell, poller, poller.perception
        self._colours = [stack.colour for stack in cell.table.chips.stacks if has_chips]

    def take(self) -> None:
        journal = self._cell.journal
        if journal.replaying and not journal.next_is("lesson"):
            return  # the first release had none
        journal.write("lesson")
        self._cell.announcer.say("Learning the table", Mood.LOOKING)
        self._cell.arms.rest()
        if not is_clear(self._glance(is_clear)):
            text = "Please clear my side of the table, but for the deck"
            text += " and my chips" if self._colours else ""
            self._cell.request(ChoreKind.CLEAR, text)
        journal.recall("learned", bool, self._perception.learn_table)
        unlearned = list(self._colours)
        for start in range(0, len(self._colours), ROOM):
            if not self._be_shown(self._colours[start : start + ROOM], unlearned):
                break
        if unlearned:
            names = ", ".join(unlearned)
            self._cell.announcer.note(f"I have not learned these chips, so I go by name: {names}")

    def _be_shown(self, colours: Sequence[str], unlearned: list[str]) -> bool:
        """Side by side, one after another. False if one of them never came."""
        lying: Sequence[LooseChip] = ()
        for count, colour in enumerate(colours, 1):
            text = f"Please lay one {colour} chip on your betting spot"
            text += ", beside the last" if lying else ", so that I can learn it"
            counts = [int(name == colour) for name in self._colours]
            self._cell.request(ChoreKind.SHOW_CHIP, text, 0, counts, for_lesson(count))
            before, lying = lying, self._glance(partial(_shows, count)).chips
            if len(lying) != count:
                break
            chip = LooseChip(colour, max(lying, key=partial(_gap, before)).offset)
            learn = partial(self._perception.learn_chip, chip)
            if self._cell.journal.recall("learned", bool, learn):
                unlearned.remove(colour)
        text = "Thank you. Please take them back" if lying else "Please take back any chip"
        self._cell.request(ChoreKind.TAKE_BACK, text)
        return len(lying) == len(colours)

    def _glance(self, wanted: Callable[[Glance], bool]) -> Glance:
        look = partial(self._poller.first, wanted, False, _GLANCES)
        return self._cell.journal.recall("saw", Glance, look)


def _shows(count: int, glance: Glance) -> bool:
    return len(glance.chips) == count


def _gap(others: Sequence[LooseChip], chip: LooseChip) -> float:
    place = chip.offset.x, chip.offset.y
    return min((math.dist(place, (one.offset.x, one.offset.y)) for one in others), default=0)
