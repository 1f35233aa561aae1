"""Waiting for the person to answer with their hands."""

from __future__ import annotations

import math
from typing import Callable

from baxter_poker.dialogue.gestures import Evidence, Gesture, Query, Recogniser, Remark, Report
from baxter_poker.dialogue.sights import is_covered
from baxter_poker.interfaces.observations import Glance
from baxter_poker.interfaces.parts import Perception
from baxter_poker.interfaces.robot import Clock
from baxter_poker.table.layout import Side, other

_BETWEEN_GLANCES = 0.2
_TAP_SECONDS = 0.5
_SETTLING_SECONDS = 0.3
_TAKE_BACK_SECONDS = 1.5
_PATIENCE_SECONDS = 20.0
_SILENCE_SECONDS, _SILENCE_AFTER_A_HAND = 15.0, 5.0
_HAND_STAYS = "I see something over the line, and wait for it to go"
_BLIND = "I cannot see the table"


class GlancePoller:
    def __init__(self, perception: Perception, clock: Clock, card_arm: Side) -> None:
        self.perception = perception
        self.clock = clock
        self._card_arm: Side = card_arm
        self._next_due = 0.0

    def glance(self, of_cards: bool) -> Glance:
        self.clock.sleep_until(self._next_due)
        glance = self.perception.glance(self._card_arm if of_cards else other(self._card_arm))
        self._next_due = self.clock.now() + _BETWEEN_GLANCES
        return glance

    def first(self, wanted: Callable[[Glance], bool], of_cards: bool, most: int) -> Glance:
        """The first glance that is as `wanted`, or else the last. A hand is waited out."""
        deadline = self.clock.now() + _PATIENCE_SECONDS
        while True:
            glance = self.glance(of_cards)
            most -= not glance.hand
            if not most or self.clock.now() > deadline or (wanted(glance) and not glance.hand):
                return glance


class GestureTracker:
    """For one answer. Nothing counts until the hand has gone and the table has stayed the same."""

    def __init__(self, poller: GlancePoller, recogniser: Recogniser) -> None:
        self._poller = poller
        self._recogniser = recogniser
        self._tapped = self._hand_is_in = False
        self._on_the_check_spot_at = math.inf
        self._gesture: Gesture | Query | None = None
        self._since = 0.0
        self._asked_at = self._clear_at = poller.clock.now()
        self._hand_at: float | None = None
        self.shown: Gesture | Remark | None = None
        """What the LCD should say in place of the question."""

    @property
    def untouched_seconds(self) -> float:
        """For how long the table has been seen with no hand over it; none once one has come."""
        return (self._clear_at - self._asked_at) * (self._hand_at is None)

    def poll(self) -> Gesture | None:
        glance, now = self._poller.glance(self._recogniser.of_cards), self._poller.clock.now()
        if glance.hand or glance.blind:
            self._gesture = self.shown = None
            if glance.hand:
                self._follow_the_hand(glance, now)
            if now - self._clear_at > _SILENCE_SECONDS and self._recogniser.sees:
                self.shown = Report(_HAND_STAYS if glance.hand else _BLIND)
            return None
        self._hand_is_in, self._on_the_check_spot_at, self._clear_at = False, math.inf, now
        idle = now - (self._hand_at or self._asked_at)
        gesture = self._recogniser.read(Evidence(glance, self._tapped, idle))
        if gesture != self._gesture:
            self._gesture, self.shown, self._since = gesture, None, now
        if gesture is None:
            sees = self._recogniser.sees
            is_due = idle > (_SILENCE_AFTER_A_HAND if self._hand_at else _SILENCE_SECONDS)
            self.shown = Report(sees(glance)) if sees and is_due else None
            return None
        if now - self._since < _SETTLING_SECONDS:
            return None
        if gesture.words and self.shown is None:
            self.shown, self._since = gesture, now
        elif isinstance(gesture, Gesture) and (
            not gesture.words or now - self._since >= _TAKE_BACK_SECONDS
        ):
            return gesture
        return None

    def _follow_the_hand(self, glance: Glance, now: float) -> None:
        if not self._hand_is_in:
            self._tapped = False
        self._hand_is_in, self._hand_at = True, now
        is_there = is_covered(glance, self._recogniser.taps_on)
        self._on_the_check_spot_at = min(self._on_the_check_spot_at, now) if is_there else math.inf
        self._tapped |= now - self._on_the_check_spot_at > _TAP_SECONDS
        if self._tapped:
            self.shown = Remark("Thank you. You may take your hand away")
