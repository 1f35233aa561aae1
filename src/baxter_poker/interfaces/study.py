"""What a study tells the pages, beside the state of the game."""

from dataclasses import dataclass
from typing import Tuple


@dataclass(frozen=True)
class StudyProgress:
    """For the operator. It names no condition, so that they can be blind to it too."""

    participant: str = ""
    """Empty in a game that is no study."""
    stage: str = ""
    hands_played: int = 0
    hands_in_all: int = 0
    over: bool = False


@dataclass(frozen=True)
class ScreenPlay:
    """For the person, in a game with a robot."""

    robot_sits_out: bool = False
    hole: Tuple[str, ...] = ()
    """Their cards, which are dealt on the page meanwhile."""
