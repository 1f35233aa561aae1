"""Between plain records and the messages that mirror them field for field."""

from __future__ import annotations

from enum import Enum
from typing import Any, TypeVar

import msgspec
from genpy.message import get_message_class

Record = TypeVar("Record")


def to_message(record: object, kind: Any) -> Any:
    fields = zip(kind.__slots__, kind._slot_types)
    return kind(*(_to_field(getattr(record, name), field_type) for name, field_type in fields))


def from_message(message: object, kind: type[Record]) -> Record:
    return msgspec.convert(message, kind, from_attributes=True)


def _to_field(value: Any, field_type: str) -> Any:
    if field_type.endswith("[]"):
        return [_to_field(item, field_type[:-2]) for item in value]
    if "/" in field_type:
        return to_message(value, get_message_class(field_type))
    return value.value if isinstance(value, Enum) else value
