"""This node's part of `/diagnostics`. No status names a card."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from typing import Callable, NamedTuple

import rospy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from std_msgs.msg import Header

OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR

_POLL_SECONDS = 0.2
_REPEAT_SECONDS = 1.0


class Health(NamedTuple):
    level: int
    message: str


_checks: dict[str, Callable[[], Health]] = {}


def diagnose(name: str, check: Callable[[], Health]) -> None:
    """From now on, `check` gives the status of that name."""
    _checks[name] = check


def report(task: str, level: int, message: str) -> None:
    """A status of this node, which stands until the next for that task."""
    diagnose(f"{rospy.get_name()}: {task}", lambda: Health(level, message))


def start_diagnostics() -> None:
    publisher = rospy.Publisher("/diagnostics", DiagnosticArray, queue_size=10)

    def speak() -> None:
        said: list[tuple[str, Health]] = []
        due = 0.0
        with suppress(rospy.ROSException):  # the topic is closed at shutdown
            while not rospy.is_shutdown():
                time.sleep(_POLL_SECONDS)
                if not publisher.get_num_connections():
                    continue
                news = [(name, check()) for name, check in _checks.copy().items()]
                if news != said or time.monotonic() >= due:
                    said, due = news, time.monotonic() + _REPEAT_SECONDS
                    statuses = [
                        DiagnosticStatus(level, name, message, "baxter_poker", [])
                        for name, (level, message) in news
                    ]
                    publisher.publish(Header(stamp=rospy.get_rostime()), statuses)

    threading.Thread(target=speak, daemon=True).start()
