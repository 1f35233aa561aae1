"""What is chosen before a simulation."""

from dataclasses import dataclass
from typing import Tuple

from baxter_poker.errors import UnknownNameError

HUMAN = "human"
WORLDS = ("mujoco", "gazebo")
CAMERA_COVERED = "camera-covered"
RANDOM = "random"
PASSING_FAULTS = (
    *("estop", "cuff", "collision", "hand-over-table", "camera-loss"),
    *("missed-pick", "dropped-card", "node-crash", "clock-skew"),
)
FAULTS = (*PASSING_FAULTS, CAMERA_COVERED, RANDOM)


@dataclass(frozen=True)
class SimSettings:
    world: str = "mujoco"
    opponent: str = HUMAN
    """Who chooses the person's actions: somebody at the page, or a policy."""
    faults: Tuple[str, ...] = ()
    speed: float = 1.0
    """Times real time; 0 for as fast as the machine allows."""
    gui: bool = False
    """Whether to open Gazebo's own window."""
    tip_error: float = 0.003
    """Roughly how far, in metres, a cup is from where the robot believes it to be."""

    def __post_init__(self) -> None:
        if self.world not in WORLDS:
            raise UnknownNameError("simulator", self.world, WORLDS)
        for fault in self.faults:
            if fault not in FAULTS:
                raise UnknownNameError("fault", fault, FAULTS)
