"""What may have to be told to a driver about its robot. Imports no ROS."""

from dataclasses import dataclass
from typing import Literal

PARAMETER = "/poker/robot"


@dataclass(frozen=True)
class DriverSettings:
    """Each is an argument of robot.launch, and a parameter under `/poker/robot`."""

    driver: Literal["auto", "sdk", "topics"] = "auto"
    """`auto` is the SDK wherever that can be imported."""
    state_timeout: float = 0.5
    """Seconds without the robot's state or joints, after which the arms are stopped."""
    touch_sensors: bool = True
    """Whether the robot reports its cuffs and collisions. Rethink's simulator does not."""
    camera_services: bool = True
    camera_fps: float = 5.0
    camera_exposure: int = -1
    """From 0 to 100, or -1 for automatic."""

    def __post_init__(self) -> None:
        for name, least, most in [
            ("state_timeout", 0.05, 1),
            ("camera_fps", 3, 30),
            ("camera_exposure", -1, 100),
        ]:
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least} to {most}")
