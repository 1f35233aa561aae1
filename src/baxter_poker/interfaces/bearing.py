"""How Baxter carries itself: what a manner tells the head and the arms."""

from dataclasses import dataclass
from enum import Enum

SLOWEST_TEMPO = 0.3


class Gaze(str, Enum):
    USUAL = ""
    PERSON = "person"
    CARDS = "cards"
    AWAY = "away"


@dataclass(frozen=True)
class Bearing:
    """It is kept out of `TableState`, so that a browser gets the face and never a name for it."""

    face: str = ""
    """One of the LCD's expressions; empty for the one that goes with the state's mood."""
    gaze: Gaze = Gaze.USUAL
    words: str = ""
    tempo: float = 1.0
    """The share of their usual speed at which the arms move, from `SLOWEST_TEMPO` to 1."""
    still: bool = False
    """The robot sits this game out, so its head does not turn."""

    def __post_init__(self) -> None:
        if not SLOWEST_TEMPO <= self.tempo <= 1:
            raise ValueError(f"a tempo is from {SLOWEST_TEMPO} to 1")
