"""Between plain records and the messages that mirror them field for field."""

from __future__ import annotations

from enum import Enum
from typing import Any, Callable, TypeVar

import msgspec
import rospy
from genpy.message import get_message_class

import baxter_poker.msg as msg
from baxter_poker.table.spots import as_spot

Record = TypeVar("Record")


def to_message(record: object, kind: Any) -> Any:
    fields = zip(kind.__slots__, kind._slot_types)
    return kind(*(_to_field(getattr(record, name), field_type) for name, field_type in fields))


def from_message(message: object, kind: type[Record]) -> Record:
    return msgspec.convert(message, kind, from_attributes=True, dec_hook=as_spot)


def listen(topic: str, kind: type[Record], handle: Callable[[Record], None]) -> None:
    """Subscribe to a topic whose message has the record's name. A wrong one is logged."""

    def convert(message: object) -> None:
        try:
            record = from_message(message, kind)
        except msgspec.ValidationError as error:
            rospy.logwarn("ignoring a message on %s: %s", topic, error)
        else:
            handle(record)

    rospy.Subscriber(topic, getattr(msg, kind.__name__), convert, tcp_nodelay=True)


def _to_field(value: Any, field_type: str) -> Any:
    if field_type.endswith("[]"):
        return [_to_field(item, field_type[:-2]) for item in value]
    if "/" in field_type:
        return to_message(value, get_message_class(field_type))
    return value.value if isinstance(value, Enum) else value
