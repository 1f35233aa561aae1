"""The game as Baxter's head shows it: on the LCD, aloud, and by where it looks."""

from __future__ import annotations

from typing import Callable

from baxter_poker.display.face import Screen, draw_screen
from baxter_poker.display.remarks import is_remark
from baxter_poker.display.stops import notice
from baxter_poker.display.voice import Voice
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.bearing import Bearing, Gaze
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.table_state import BAXTER, Mood, TableState
from baxter_poker.table.layout import Side

_ASIDE = 0.35  # rad; any further and the person could not read the LCD
_TOWARDS_THE_CARDS = {Gaze.CARDS: 1, Gaze.PERSON: 0, Gaze.AWAY: -1}


class Head:
    """It is given only what the person may know, so only a manner can give Baxter's cards away."""

    def __init__(
        self, show: Callable[[Image], None], turn: Callable[[float], None], arm: Side, speech: bool
    ) -> None:
        """It faces the person, and on its own turn looks towards the `arm` that has its cards."""
        self._show, self._turn = show, turn
        self._own_cards = _ASIDE if arm == "left" else -_ASIDE
        self._angle = 0.0
        self._voice = Voice() if speech else None
        self._screen: Screen | None = None
        self._bearing = Bearing()

    def update(self, state: TableState, status: ArmStatus, bearing: Bearing) -> None:
        """The arms' own word is shown as it comes, so that it needs no living referee."""
        warning = notice(status) or state.notice
        if state.mood is Mood.PUZZLED:  # a call for help is no part of the act
            bearing = Bearing(still=bearing.still)
        events = [line for line in state.log if line != state.result and not is_remark(line)]
        screen = Screen(
            mood=bearing.face or state.mood,
            turn=state.turn,
            activity=state.activity,
            pot=state.pot,
            baxter_stack=state.baxter.stack,
            person_stack=state.person.stack,
            last_action=events[-1] if events else "",
            result=state.result,
            warning=warning,
            gaze=bearing.gaze.value,
            words=bearing.words,
        )
        if screen != self._screen:
            self._screen = screen
            self._show(draw_screen(screen))
        if self._voice:
            held_up = warning if status.causes else state.notice
            text = held_up or " ".join(filter(None, (state.result, state.activity)))
            self._voice.say(text, bearing.words if bearing != self._bearing else "")
        self._bearing = bearing
        gaze = bearing.gaze or (Gaze.CARDS if state.turn == BAXTER else Gaze.PERSON)
        angle = 0.0 if bearing.still else self._own_cards * _TOWARDS_THE_CARDS[gaze]
        if angle != self._angle and status.motion is not Motion.STOPPED:
            self._angle = angle
            self._turn(angle)
