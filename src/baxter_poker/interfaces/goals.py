"""What the arms are asked, and what they answer. Each record mirrors a ROS message."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Tuple

from baxter_poker.interfaces.robot import ArmError, Cause
from baxter_poker.table.spots import Area, Spot

VIEWS = 3
"""How many different views there are of each thing to read."""


class Skill(str, Enum):
    PICK = "pick"
    PLACE = "place"
    TURN_OVER = "turn_over"
    AIM = "aim"
    HOVER = "hover"
    """Go above a piece, and aim that arm's camera at it."""
    FEEL = "feel"
    """Creep down on to a pile until the cup seals, to learn its height."""
    REST = "rest"
    """Let go of anything held, and leave the table to the person."""
    STAND_BACK = "stand_back"
    """Likewise, but the chip arm only leaves the person's reach, and keeps the board in view."""
    READY = "ready"
    """During the next `HOVER` or `PLACE`, the idle arm is to go to this spot, or to `HELD`."""


@dataclass(frozen=True)
class Vector:
    x: float
    y: float
    z: float


ZERO = Vector(0, 0, 0)


class Piece(NamedTuple):
    """Where a card or a chip lies, or is to lie, in the terms of a `Goal`."""

    spot: Spot
    level: int = 0
    offset: Vector = ZERO


@dataclass(frozen=True)
class Goal:
    """Asking again for a goal that was cut short, or even finished, does no harm."""

    skill: Skill
    spot: Spot = Area.NONE
    """One of `Table.named_spots`; for `AIM`, a row of cards, `HELD` or `PRESENTED`."""
    level: int = 0
    """How many pieces lie under the one to pick or place."""
    look: int = 0
    """For `AIM`: another number gives another view. For `HOVER`: quarter turns of the hand."""
    miss: Vector = ZERO
    """For `PICK`: from where `HOVER` expected the piece to where it was seen, in camera's frame."""
    offset: Vector = ZERO
    """From the spot to a loose piece."""
    park: bool = False
    """Send the idle arm to rest meanwhile, so that it is in time to watch the next move."""


@dataclass(frozen=True)
class Aim:
    """A camera that is in position, and where in its own frame it should find pieces."""

    camera: str = ""
    places: Tuple[Vector, ...] = ()
    rise: float = 0.0
    """For `FEEL`: how much higher than expected the top was found."""


@dataclass(frozen=True)
class Attempt:
    """How a goal ended."""

    aim: Aim = field(default_factory=Aim)
    error: str = ""
    dropped: bool = False


class Motion(str, Enum):
    RESTING = "resting"
    MOVING = "moving"
    """From a moment before a move until a moment after it."""
    WAITING = "waiting"
    STOPPED = "stopped"
    """Until the operator resumes."""


@dataclass(frozen=True)
class ArmStatus:
    motion: Motion = Motion.RESTING
    causes: Tuple[Cause, ...] = ()
    watcher: str = ""
    """The arm whose camera should be watching for a hand, if any."""
    lasting: Tuple[Cause, ...] = ()
    """The causes of a stop that have not yet gone."""
    nodes: Tuple[str, ...] = ()
    """Those whose death is among the causes."""


class DroppedError(ArmError):
    """The gripper lost what it held and cannot get it back, so asking again will not help."""
