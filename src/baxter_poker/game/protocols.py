"""What the referee needs. Each is met by a plain object in one process, or by a node over ROS."""

from dataclasses import dataclass, field
from typing import Callable, Mapping, NamedTuple, Optional, Protocol, Tuple

from baxter_poker.game.orders import OperatorView, Order
from baxter_poker.game.state import Answer, Explanation, HandRecord, TableState
from baxter_poker.holdem.cards import Card, Cards
from baxter_poker.robot.goals import ZERO, Aim, ArmStatus, Goal, Vector
from baxter_poker.robot.protocol import Clock
from baxter_poker.table.spots import Spot


@dataclass(frozen=True)
class ReadRequest:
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


@dataclass(frozen=True)
class Attempt:
    """How a goal ended."""

    aim: Aim = field(default_factory=Aim)
    error: str = ""
    dropped: bool = False


@dataclass(frozen=True)
class LooseChip:
    colour: str
    offset: Vector
    """From the person's betting spot."""


@dataclass(frozen=True)
class Glance:
    """What one frame showed of the table."""

    hand: bool = False
    blind: bool = False
    covered: Tuple[Spot, ...] = ()
    """Spots with anything on them: those for cards, both betting spots and `check`."""
    faces: Tuple[Spot, ...] = ()
    """Those with a card face up."""
    doubled: Tuple[Spot, ...] = ()
    """Those with more than one card's outline."""
    chips: Tuple[LooseChip, ...] = ()
    """On the person's betting spot."""
    unclear: bool = False
    """Something there is no chip lying flat."""


def if_sure(miss: Vector) -> Optional[Vector]:
    """`Locate.srv` and the journal have no None, and write it as zero."""
    return None if miss == ZERO else miss


class CardReader(Protocol):
    def read_hole(self) -> Cards: ...

    def read_row(
        self, row: Spot, what: str, new: int, known: Callable[[], Mapping[Spot, Card]]
    ) -> Cards:
        """The `new` cards of a row. What is `known` is asked each time, as it may be corrected."""

    def read_held(self, spot: Spot, absent: Cards) -> Cards:
        """The card on the cup, which belongs on `spot`; none if no view leaves Baxter sure."""


class Perception(Protocol):
    def read(self, look: ReadRequest) -> Reading: ...

    def locate(self, aim: Aim, chip: bool) -> Optional[Vector]:
        """From the aim's place to the middle of the chip or card back there; None if unsure."""

    def glance(self, camera: str) -> Glance:
        """At the table, from wherever that arm's camera is."""


class Manipulation(Protocol):
    def perform(self, goal: Goal, on_status: Callable[[ArmStatus], None]) -> Attempt:
        """Returns once the goal is reached or has failed, which a stop alone does not cause."""


class Player(Protocol):
    def decide(self, policy: str, record: HandRecord) -> Play: ...

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        """See how a hand ended."""


class Person(Protocol):
    def tell(self, state: TableState) -> None: ...

    def next_answer(self) -> Optional[Answer]:
        """The oldest answer not yet taken, without waiting."""


class Operator(Protocol):
    def brief(self, view: OperatorView) -> None: ...

    def next_order(self) -> Optional[Order]:
        """The oldest order not yet taken, without waiting."""


class Parts(NamedTuple):
    perception: Perception
    manipulation: Manipulation
    player: Player
    person: Person
    operator: Operator
    clock: Clock
