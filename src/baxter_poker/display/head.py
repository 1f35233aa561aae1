"""Turning the head to whoever is to act."""

from __future__ import annotations

from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.robot import Robot
from baxter_poker.interfaces.table_state import BAXTER, TableState
from baxter_poker.table.layout import Side

_ASIDE = 0.35  # rad; any further and the person could not read the LCD


class Head:
    """It faces the person, and on its own turn looks towards its own cards."""

    def __init__(self, robot: Robot, card_arm: Side) -> None:
        self._robot = robot
        self._own_cards = _ASIDE if card_arm == "left" else -_ASIDE
        self._angle = 0.0

    def update(self, state: TableState, status: ArmStatus) -> None:
        angle = self._own_cards if state.turn == BAXTER else 0.0
        if angle != self._angle and status.motion is not Motion.STOPPED:
            self._angle = angle
            self._robot.turn_head(angle)
