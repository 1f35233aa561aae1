"""What the skills need of a Baxter, real or simulated."""

from __future__ import annotations

from typing import Protocol

from baxter_poker.errors import PokerError
from baxter_poker.robot.geometry import Array, Image
from baxter_poker.table.layout import Side

JOINTS = ("s0", "s1", "e0", "e1", "w0", "w1", "w2")
COMMAND_PERIOD = 0.01
GRIP_ATTEMPT_SECONDS = 5.0
SPEED_RATIO = 0.8
"""The share of each joint's top speed that the robot is told to allow."""


def joint_names(side: Side) -> list[str]:
    return [f"{side}_{joint}" for joint in JOINTS]


class ArmError(PokerError):
    """An arm could not do as it was asked, and has stopped where it is."""


class Clock(Protocol):
    def now(self) -> float:
        """Robot time, in seconds."""

    def sleep_until(self, moment: float) -> None: ...


class Robot(Protocol):
    def description(self) -> str:
        """This robot's own URDF."""

    def hindrance(self) -> str:
        """Why the arms may not move, or nothing if they may."""

    def joints(self, side: Side) -> Array:
        """Measured angles, in the order of `JOINTS`."""

    def command(self, side: Side, angles: Array) -> None:
        """Head for these angles. The arm holds still unless this is repeated within 0.2 s."""

    def suck(self, side: Side) -> None: ...

    def release(self, side: Side) -> None: ...

    def has_vacuum(self, side: Side) -> bool: ...

    def show(self, image: Image) -> None:
        """Put a BGR picture on the LCD."""
