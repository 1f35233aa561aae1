"""What a check comes to."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Status(str, Enum):
    OK = "ok"
    WARNING = "warning"
    """The game can be played."""
    FAILED = "failed"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    check: str
    status: Status
    detail: str
    remedy: str = ""


def ok(check: str, detail: str) -> Finding:
    return Finding(check, Status.OK, detail)


def warning(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, Status.WARNING, detail, remedy)


def failed(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, Status.FAILED, detail, remedy)
