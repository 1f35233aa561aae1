"""What the arms can be asked to do. Each record mirrors a part of the `Perform` action."""

from dataclasses import dataclass
from enum import Enum
from typing import Tuple

from baxter_poker.robot.protocol import ArmError

HELD = "held"
"""In place of a spot: the card on the cup."""


class Skill(str, Enum):
    PICK = "pick"
    PLACE = "place"
    TURN_OVER = "turn_over"
    AIM = "aim"
    REST = "rest"
    """Let go of anything held, and leave the table to the person."""


@dataclass(frozen=True)
class Goal:
    skill: Skill
    spot: str = ""
    """One of `Table.named_spots`; for `AIM`, a row of cards or `HELD`."""
    level: int = 0
    """How many pieces lie under the one to pick or place."""
    look: int = 0
    """For `AIM`: another number gives another view."""


@dataclass(frozen=True)
class Place:
    x: float
    y: float
    z: float


@dataclass(frozen=True)
class Aim:
    """A camera that is in position, and where in its own frame it should find cards."""

    camera: str = ""
    places: Tuple[Place, ...] = ()


class DroppedError(ArmError):
    """The cup lost what it held, so asking again will not help."""
