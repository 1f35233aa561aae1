"""What the operator can tell the game, and what only the operator is told."""

from dataclasses import dataclass
from enum import Enum
from typing import Tuple

_MOST_CHIPS = 1_000_000


class HandVoidedError(Exception):
    """This hand is given up, and every chip goes back."""


class OrderKind(str, Enum):
    PAUSE = "pause"
    RESUME = "resume"
    VOID = "void"
    CORRECT = "correct"
    STACKS = "stacks"


@dataclass(frozen=True)
class Order:
    """The arms obey `PAUSE` and `RESUME` at once; the game obeys the rest when they next rest."""

    kind: OrderKind
    spot: str = ""
    """For `CORRECT`: one of the view's `spots`."""
    card: str = ""
    baxter: int = 0
    """For `STACKS`, which also voids a hand in progress."""
    person: int = 0

    def __post_init__(self) -> None:
        if max(abs(self.baxter), abs(self.person)) > _MOST_CHIPS:
            raise ValueError(f"no stack holds more than {_MOST_CHIPS:,} chips")


@dataclass(frozen=True)
class OperatorView:
    spots: Tuple[str, ...] = ()
    """Where cards have been read in this hand, Baxter's own included."""
    cards: Tuple[str, ...] = ()
    remark: str = ""
    """What came of the last order."""
    folder: str = ""
