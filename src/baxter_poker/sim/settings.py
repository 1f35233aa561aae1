"""What is chosen before a simulation."""

import math
from dataclasses import dataclass
from typing import Dict, Optional, Tuple

from baxter_poker.errors import InputError, UnknownNameError

HUMAN = "human"
TRUTH_FILE = "truth.jsonl"
WORLDS = ("mujoco", "gazebo")
ROBOTS = ("drawn", "ideal")
ROOMS = ("plain", "drawn")
CAMERA_COVERED = "camera-covered"
RANDOM = "random"
INTRUSIONS = "intrusions"
PASSING_FAULTS = (
    *("estop", "cuff", "collision", "hand-over-table", "camera-loss"),
    *("missed-pick", "dropped-card", "node-crash", "clock-skew"),
)
STUCK_CARDS = "stuck-cards"
FAULTS = (*PASSING_FAULTS, STUCK_CARDS, CAMERA_COVERED, RANDOM, INTRUSIONS)
MISHAPS = ("missed-pick", "dropped-card", STUCK_CARDS)
"""The faults that may be given a rate, as in `missed-pick=0.02`."""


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
    tip_error: Optional[float] = None
    """How far, in metres, a cup is from where the robot believes it to be, if not by its nature."""
    robot: str = "drawn"
    """From the game's seed, or `ideal`."""
    jitter_logs: str = ""
    """A folder of joint logs, whose jitter takes the place of a drawn robot's own."""
    room: str = "plain"
    """Or `drawn`, from the game's seed."""

    def __post_init__(self) -> None:
        if self.world not in WORLDS:
            raise UnknownNameError("simulator", self.world, WORLDS)
        if self.robot not in ROBOTS:
            raise UnknownNameError("robot", self.robot, ROBOTS)
        if self.room not in ROOMS:
            raise UnknownNameError("room", self.room, ROOMS)
        for fault in self.faults:
            if "=" not in fault and fault not in FAULTS:
                raise UnknownNameError("fault", fault, FAULTS)
        self.rates()

    def rates(self) -> Dict[str, float]:
        """For each mishap, the share of picks that it spoils."""
        rates = dict.fromkeys(MISHAPS, 0.0)
        for name, _, text in (fault.partition("=") for fault in self.faults if "=" in fault):
            if name not in MISHAPS:
                raise UnknownNameError("fault with a rate", name, MISHAPS)
            try:
                rates[name] = float(text)
            except ValueError:
                rates[name] = math.nan
            if not 0 <= rates[name] <= 1:
                raise InputError(f"{text!r} is no rate for {name}; give 0 to 1, such as 0.02")
        return rates
