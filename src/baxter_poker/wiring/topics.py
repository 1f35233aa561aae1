"""The topics between the nodes. Requests go by the protocols of `interfaces.parts`."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Callable, Generic, NamedTuple, Protocol, TypeVar

from baxter_poker.interfaces.bearing import Bearing
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.orders import OperatorView, Order, Receipts
from baxter_poker.interfaces.speed import Speed
from baxter_poker.interfaces.study import ScreenPlay, StudyProgress
from baxter_poker.interfaces.table_state import Answer, TableState

Record = TypeVar("Record")


class Successor(NamedTuple):
    """A topic whose message has the fields that a record gained after its own was released."""

    name: str
    message: str


@dataclass(frozen=True)
class Topic(Generic[Record]):
    name: str
    kind: type[Record]
    latched: bool = True
    successor: Successor | None = None


STATE = Topic("/poker/state", TableState, True, Successor("/poker/whole_table", "WholeTable"))
ANSWER = Topic("/poker/answer", Answer)
OPERATOR_VIEW = Topic(
    "/poker/operator_view", OperatorView, True, Successor("/poker/briefing", "Briefing")
)
ORDER = Topic("/poker/order", Order, False, Successor("/poker/numbered_order", "NumberedOrder"))
RECEIPTS = Topic("/poker/receipts", Receipts)
ARM_STATUS = Topic(
    "/poker/arm_status", ArmStatus, True, Successor("/poker/arm_report", "ArmReport")
)
WATCH = Topic("/poker/watch", Watch, latched=False)
BEARING = Topic("/poker/bearing", Bearing)
STUDY_PROGRESS = Topic("/poker/study_progress", StudyProgress)
SCREEN_PLAY = Topic("/poker/screen_play", ScreenPlay)
SPEED = Topic("/person/speed", Speed)
WANTED_SPEED = Topic("/person/wanted_speed", Speed, latched=False)


class Bus(Protocol):
    def publisher(self, topic: Topic[Record]) -> Callable[[Record], None]: ...
    def subscribe(self, topic: Topic[Record], hear: Callable[[Record], object]) -> None: ...


class LocalBus:
    """Each subscriber hears at once, in the publisher's thread."""

    def __init__(self) -> None:
        self._hearers: dict[str, list[Callable[[Any], object]]] = defaultdict(list)

    def publisher(self, topic: Topic[Record]) -> Callable[[Record], None]:
        def publish(record: Record) -> None:
            for hear in self._hearers[topic.name]:
                hear(record)

        return publish

    def subscribe(self, topic: Topic[Record], hear: Callable[[Record], object]) -> None:
        self._hearers[topic.name].append(hear)
