"""The game as Baxter's head shows it: on the LCD, aloud, and by where it looks."""

from __future__ import annotations

from typing import Callable

from baxter_poker.display.face import Screen, draw_screen
from baxter_poker.display.stops import notice
from baxter_poker.display.voice import Voice
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.table_state import BAXTER, TableState
from baxter_poker.table.layout import Side

_ASIDE = 0.35  # rad; any further and the person could not read the LCD


class Head:
    """It is given only what the person may know, so it cannot give Baxter's cards away."""

    def __init__(
        self, show: Callable[[Image], None], turn: Callable[[float], None], arm: Side, speech: bool
    ) -> None:
        """It faces the person, and on its own turn looks towards the `arm` that has its cards."""
        self._show, self._turn = show, turn
        self._own_cards = _ASIDE if arm == "left" else -_ASIDE
        self._angle = 0.0
        self._voice = Voice() if speech else None
        self._screen: Screen | None = None

    def update(self, state: TableState, status: ArmStatus) -> None:
        """The arms' own word is shown as it comes, so that it needs no living referee."""
        warning = notice(status) or state.notice
        events = [line for line in state.log if line != state.result]
        screen = Screen(
            mood=state.mood,
            turn=state.turn,
            activity=state.activity,
            pot=state.pot,
            baxter_stack=state.baxter.stack,
            person_stack=state.person.stack,
            last_action=events[-1] if events else "",
            result=state.result,
            warning=warning,
        )
        if screen != self._screen:
            self._screen = screen
            self._show(draw_screen(screen))
        if self._voice:
            held_up = warning if status.causes else state.notice
            self._voice.say(held_up or " ".join(filter(None, (state.result, state.activity))))
        angle = self._own_cards if state.turn == BAXTER else 0.0
        if angle != self._angle and status.motion is not Motion.STOPPED:
            self._angle = angle
            self._turn(angle)
