"""What the referee needs. Each is met by a plain object in one process, or by a node over ROS."""

from datetime import datetime, timezone
from typing import Callable, NamedTuple, Optional, Protocol, Sequence, Union

from baxter_poker.interfaces.goals import Aim, ArmStatus, Attempt, Goal, Vector
from baxter_poker.interfaces.observations import Glance, LooseChip, Reading, ReadRequest
from baxter_poker.interfaces.orders import OperatorView, Order, Receipts
from baxter_poker.interfaces.robot import Clock
from baxter_poker.interfaces.table_state import Answer, HandRecord, Play, TableState

OperatorNews = Union[Order, Receipts, ArmStatus]


class Perception(Protocol):
    def read(self, look: ReadRequest) -> Reading: ...

    def locate(self, aim: Aim, chip: bool) -> Optional[Vector]:
        """From the aim's place to the middle of the chip or card back there; None if unsure."""

    def glance(self, camera: str) -> Glance:
        """At the table, from wherever that arm's camera is."""

    def learn_table(self) -> bool:
        """Start afresh: the spots are bare now, but for the deck. False if they are hidden."""

    def learn_chip(self, chip: LooseChip) -> bool:
        """What lies there is of that colour. False if it is unseen, or just like another."""


class Manipulation(Protocol):
    def perform(self, goal: Goal, on_status: Callable[[ArmStatus], None]) -> Attempt:
        """Returns once the goal is reached or has failed, which a stop alone does not cause."""


class Player(Protocol):
    def decide(self, policy: str, record: HandRecord) -> Play: ...

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        """See how a hand ended."""

    def forget(self) -> None:
        """Another person has sat down."""

    def meet(self, people: Sequence[str]) -> None:
        """The seats that are dealt in from now on, in a game for several people."""


class Person(Protocol):
    def tell(self, state: TableState) -> None: ...

    def next_answer(self) -> Optional[Answer]:
        """The oldest answer not yet taken, without waiting."""


class Operator(Protocol):
    def brief(self, view: OperatorView) -> None: ...
    def report(self, receipts: Receipts) -> None: ...

    def listen(self, hear: Callable[[OperatorNews], None]) -> None:
        """From now on, and in any thread: orders, and what the arms make of theirs."""


def _utc_now() -> datetime:
    return datetime.now(timezone.utc)


class Parties(NamedTuple):
    """All that a game needs but a robot."""

    player: Player
    person: Person
    operator: Operator
    clock: Clock
    wall_clock: Callable[[], datetime] = _utc_now


class Parts(NamedTuple):
    perception: Perception
    manipulation: Manipulation
    player: Player
    person: Person
    operator: Operator
    clock: Clock
    wall_clock: Callable[[], datetime] = _utc_now
    """For the records alone. The `clock` may be a simulator's."""
