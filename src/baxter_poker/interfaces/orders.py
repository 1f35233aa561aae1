"""What the operator can tell the game, what comes of it, and what only the operator is told."""

import secrets
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Optional, Tuple

_MOST_CHIPS = 1_000_000
_MOST_RECEIPTS = 30


class HandVoidedError(Exception):
    """This hand is given up, and every chip goes back."""


class OverruledError(HandVoidedError):
    """An order, and no fault, has ended what the game was doing."""


class SessionEndedError(Exception):
    """An order has ended a study's session, wherever it had got to."""


class OrderKind(str, Enum):
    PAUSE = "pause"
    RESUME = "resume"
    VOID = "void"
    CORRECT = "correct"
    STACKS = "stacks"
    NEXT_VISITOR = "next_visitor"
    JOIN = "join"
    LEAVE = "leave"
    END = "end"
    """This and the rest are a study's."""
    ERASE = "erase"
    LAY_AGAIN = "lay_again"


@dataclass(frozen=True)
class Order:
    kind: OrderKind
    spot: str = ""
    """For `CORRECT`: one of the view's `spots`."""
    card: str = ""
    baxter: int = 0
    """For `STACKS`, which also voids a hand in progress."""
    person: int = 0
    id: str = field(default="", compare=False)
    others: Tuple[int, ...] = ()
    """For `STACKS`: the second person's and the third's."""
    seat: str = ""
    """For `JOIN` and `LEAVE`, which count from the next deal."""

    def __post_init__(self) -> None:
        if max(map(abs, self.stacks)) > _MOST_CHIPS:
            raise ValueError(f"no stack holds more than {_MOST_CHIPS:,} chips")

    @property
    def stacks(self) -> Tuple[int, ...]:
        return (self.baxter, self.person, *self.others)

    @property
    def is_for_the_arms(self) -> bool:
        """Those go straight to the arms, so that they need no living referee."""
        return self.kind in (OrderKind.PAUSE, OrderKind.RESUME)

    def identified(self) -> "Order":
        """Ids are random, so that any node can give one, in any of its lives."""
        return self if self.id else replace(self, id=secrets.token_hex(3))


class Outcome(str, Enum):
    WAITING = "waiting"
    DONE = "done"
    REFUSED = "refused"

    def supersedes(self, earlier: Optional["Outcome"]) -> bool:
        """Receipts come twice, and late. An order that was given up may yet have been done."""
        if earlier is Outcome.REFUSED:
            return self is Outcome.DONE
        return earlier is not Outcome.DONE


@dataclass(frozen=True)
class Receipt:
    """How an order stands."""

    order: Order
    outcome: Outcome
    reason: str = ""
    """What it waits for, what it did, or why it was refused."""
    time: float = 0.0
    """Robot time; 0 from a node that has no such clock."""


@dataclass(frozen=True)
class Receipts:
    """A node's latest, one for each order, so that another node that starts late misses none."""

    latest: Tuple[Receipt, ...] = ()

    def including(self, receipt: Receipt) -> "Receipts":
        by_id = {one.order.id: one for one in (*self.latest, receipt)}
        return Receipts(tuple(by_id.values())[-_MOST_RECEIPTS:])


@dataclass(frozen=True)
class OperatorView:
    spots: Tuple[str, ...] = ()
    """Where cards have been read in this hand, Baxter's own included."""
    cards: Tuple[str, ...] = ()
    remark: str = ""
    """What came of the last order."""
    folder: str = ""
    chip: int = 1
    """The smallest, of which every bet and stack is a multiple."""
    takes_visitors: bool = False
