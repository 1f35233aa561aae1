"""How fast a simulation runs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Speed:
    times: float
    """Real time; 0 is as fast as the computer can."""
