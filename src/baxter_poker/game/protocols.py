"""What the referee needs. Each is met by a plain object in one process, or by a node over ROS."""

from dataclasses import dataclass
from typing import Optional, Protocol, Tuple

from baxter_poker.game.state import Answer, Explanation, HandRecord, TableState
from baxter_poker.robot.goals import Aim, Goal


@dataclass(frozen=True)
class Look:
    """A request to read one card at each of the aim's places."""

    aim: Aim
    present: Tuple[str, ...] = ()
    """Cards known to be among them."""
    absent: Tuple[str, ...] = ()
    """Cards known to be elsewhere."""


@dataclass(frozen=True)
class Reading:
    cards: Tuple[str, ...] = ()
    """In the order of the places; none at all when in doubt."""
    confidences: Tuple[float, ...] = ()
    doubt: str = ""


@dataclass(frozen=True)
class Play:
    """A policy's action, and its reasons."""

    verb: str
    amount: int
    explanation: Explanation


class Eyes(Protocol):
    def read(self, look: Look) -> Reading: ...


class Hands(Protocol):
    def perform(self, goal: Goal) -> Aim:
        """Raises `ArmError` with the arms stopped."""


class Player(Protocol):
    def decide(self, policy: str, record: HandRecord) -> Play: ...

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        """See how a hand ended."""


class Person(Protocol):
    def tell(self, state: TableState) -> None: ...

    def next_answer(self) -> Optional[Answer]:
        """The oldest answer not yet taken, without waiting."""
