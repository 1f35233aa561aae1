"""Between plain records and the messages that mirror them field for field."""

from __future__ import annotations

from enum import Enum
from typing import Any, Callable

import msgspec
import rospy
from genpy.message import get_message_class

import baxter_poker.msg as msg
from baxter_poker.table.spots import as_spot
from baxter_poker.wiring.topics import Record, Topic

_COPY = "superseded"
"""In the header of a connection whose messages are also sent on the topic's successor."""


def to_message(record: object, kind: Any) -> Any:
    fields = zip(kind.__slots__, kind._slot_types)
    return kind(*(_to_field(getattr(record, name), field_type) for name, field_type in fields))


def from_message(message: object, kind: type[Record]) -> Record:
    return msgspec.convert(message, kind, from_attributes=True, dec_hook=as_spot)


class RosBus:
    """A topic's message has its record's name. A wrong one is logged."""

    def __init__(
        self, dispatch: Callable[[Callable[[], object]], object] = lambda call: call()
    ) -> None:
        self._dispatch = dispatch

    def publisher(self, topic: Topic[Record]) -> Callable[[Record], None]:
        publishers = []
        for name, kind in _carriers(topic):
            headers = {_COPY: "1"} if topic.successor and name == topic.name else None
            publishers.append(
                rospy.Publisher(name, kind, queue_size=100, latch=topic.latched, headers=headers)
            )

        def publish(record: Record) -> None:
            for publisher in publishers:
                publisher.publish(to_message(record, publisher.data_class))

        return publish

    def subscribe(self, topic: Topic[Record], hear: Callable[[Record], object]) -> None:
        def convert(message: Any) -> None:
            if _COPY in message._connection_header:
                return
            try:
                record = from_message(message, topic.kind)
            except msgspec.ValidationError as error:
                rospy.logwarn("ignoring a message on %s: %s", topic.name, error)
            else:
                self._dispatch(lambda: hear(record))

        for name, kind in _carriers(topic):
            rospy.Subscriber(name, kind, convert, tcp_nodelay=True)


def _carriers(topic: Topic[Record]) -> list[tuple[str, Any]]:
    both = filter(None, (topic.successor, (topic.name, topic.kind.__name__)))
    return [(name, getattr(msg, message)) for name, message in both]


def _to_field(value: Any, field_type: str) -> Any:
    if field_type.endswith("[]"):
        return [_to_field(item, field_type[:-2]) for item in value]
    if "/" in field_type:
        return to_message(value, get_message_class(field_type))
    return value.value if isinstance(value, Enum) else value
