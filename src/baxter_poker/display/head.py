"""The game as Baxter's head shows it: on the LCD, aloud, and by where it looks."""

from __future__ import annotations

import math
from typing import Callable

from baxter_poker.display.face import Screen, draw_screen
from baxter_poker.display.remarks import is_remark
from baxter_poker.display.stops import notice
from baxter_poker.display.voice import Voice
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.bearing import Bearing, Gaze
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.table_state import BAXTER, Mood, TableState
from baxter_poker.table.layout import Table

_ASIDE = 0.35  # rad; any further and the person could not read the LCD
_TOWARDS_THE_CARDS = {Gaze.CARDS: 1, Gaze.AWAY: -1}


class Head:
    """It is given only what the person may know, so only a manner can give Baxter's cards away."""

    def __init__(
        self,
        show: Callable[[Image], None],
        turn: Callable[[float], None],
        table: Table,
        speech: bool,
    ) -> None:
        """It faces whoever it waits for, and on its own turn looks towards its cards."""
        self._show, self._turn, self._table = show, turn, table
        self._own_cards = _ASIDE if table.arms.card_arm == "left" else -_ASIDE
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
            turn=next((c.title for c in state.chairs if c.name == state.turn), state.turn),
            activity=state.activity,
            pot=state.pot,
            baxter_stack=state.baxter.stack,
            person_stack=state.person.stack,
            last_action=events[-1] if events else "",
            result=state.result,
            warning=warning,
            gaze=bearing.gaze.value,
            words=bearing.words,
            people=tuple((c.title, c.state.stack) for c in state.chairs if c.taken or c.dealt_in),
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
        angle = 0.0 if bearing.still else self._angle_of(gaze, state)
        if angle != self._angle and status.motion is not Motion.STOPPED:
            self._angle = angle
            self._turn(angle)

    def _angle_of(self, gaze: Gaze, state: TableState) -> float:
        if gaze is not Gaze.PERSON:
            return self._own_cards * _TOWARDS_THE_CARDS[gaze]
        for chair, zone in zip(state.chairs, self._table.zones(len(state.chairs) or 1)):
            if chair.name == (state.asked or state.turn):
                return math.atan2(sum(zone) / 2, self._table.surface.x[1])
        return 0.0
