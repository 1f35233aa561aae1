"""What the skills need of a Baxter, real or simulated."""

from __future__ import annotations

from enum import Enum
from typing import AbstractSet, Protocol

from baxter_poker.errors import PokerError
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.table.layout import Side

COMMAND_PERIOD = 0.01
GRIP_ATTEMPT_SECONDS = 5.0
SPEED_RATIO = 0.9
"""The share of each joint's top speed that the robot is told to allow."""
HEAD_SPEED_RATIO = 0.3


class Cause(str, Enum):
    """A reason not to move, and a place of the permission net."""

    ESTOP = "estop"
    CUFF = "cuff"
    COLLISION = "collision"
    NO_STATE = "no_state"
    DEAD_NODE = "dead_node"
    PAUSE = "pause"
    HAND = "hand"
    BLIND = "blind"


class ArmError(PokerError):
    """An arm could not do as it was asked, and has stopped where it is."""


class Clock(Protocol):
    def now(self) -> float:
        """Robot time, in seconds."""

    def sleep_until(self, moment: float) -> None: ...


class Robot(Protocol):
    def description(self) -> str:
        """This robot's own URDF."""

    def alarms(self) -> AbstractSet[Cause]:
        """Any of `ESTOP` (which includes not being enabled), `CUFF`, `COLLISION`, `NO_STATE`."""

    def joints(self, side: Side) -> Array:
        """Measured angles, in the order of `JOINTS`."""

    def command(self, side: Side, angles: Array) -> None:
        """Head for these angles. The arm holds still unless this is repeated within 0.2 s."""

    def suppress_avoidance(self, side: Side) -> None:
        """Lift the robot's self-collision avoidance, which returns unless this is repeated."""

    def grip(self, side: Side) -> None:
        """Turn the suction on, or close the fingers."""

    def release(self, side: Side) -> None: ...

    def holding(self, side: Side) -> bool:
        """Whether the cup has a vacuum, or the fingers have closed on something."""

    def vacuum(self, side: Side) -> float:
        """What the cup's sensor reads, in percent; 0 where there is no cup."""

    def set_suction(self, side: Side, threshold: float, blow_off: float) -> None:
        """The vacuum that counts as `holding`, and the seconds of air with which a cup lets go."""

    def button(self, side: Side) -> bool:
        """Whether the round button on that cuff is pressed."""

    def turn_head(self, angle: float) -> None:
        """In radians to the robot's left."""

    def show(self, image: Image) -> None:
        """Put a BGR picture on the LCD."""
