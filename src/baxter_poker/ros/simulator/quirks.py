"""The ways in which one Baxter's interface may differ from another's."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Quirks:
    """The parameters under `/simulator/manner`. All but the first are unconfirmed on hardware."""

    rethink: bool = False
    """Behave like Rethink's baxter_simulator, and not like the robot."""
    encoding: Literal["bgra8", "rgba8", "bgr8", "rgb8"] = "bgra8"
    io_rate: Literal[5, 10, 20, 50, 100] = 20
    """Hertz, for every state whose rate nobody has measured."""
    latched: bool = False
    """Whether those states are sent only when they change, and kept for late subscribers."""
    joints_late: float = 0.0
    """Seconds for which each joint state is on its way."""
    joints_split: bool = False
    """Whether it comes in two messages, of which neither has a whole arm."""
    range_unit: float = 0.001
    """Metres to one count of a hand's analog range."""
