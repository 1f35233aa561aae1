"""Asking the ROS master what is on it, and never for long. Imports no ROS.

Run as a program, it fails if the master has a robot. The launch files of simulations run it while
they are being read, which is before they set `/use_sim_time` or start any node.
"""

from __future__ import annotations

import os
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from http.client import HTTPException
from typing import Any, Callable, NamedTuple, TypeVar
from xml.parsers.expat import ExpatError
from xmlrpc.client import Error as XmlRpcError
from xmlrpc.client import ServerProxy

from baxter_poker.errors import InputError, PokerError

Value = TypeVar("Value")

STATE_TOPIC = "/robot/state"

_PATIENCE_SECONDS = 3.0
_CALLER = "/baxter_poker"
_FAILURES = (OSError, HTTPException, XmlRpcError, ExpatError, ValueError)


class MasterError(PokerError):
    """The master does not answer."""

    REMEDY = "switch the robot on, check the cable, and set ROS_MASTER_URI to http://ROBOT:11311"

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; {self.REMEDY}")
        self.cause = cause


class Graph(NamedTuple):
    """The nodes on each topic or service."""

    publishers: dict[str, list[str]]
    subscribers: dict[str, list[str]]
    services: dict[str, list[str]]


class Master:
    def __init__(self, uri: str | None = None) -> None:
        self.uri = os.environ.get("ROS_MASTER_URI", "") if uri is None else uri

    def graph(self) -> Graph:
        return Graph(*map(dict, self._ask("getSystemState")))

    def parameter(self, name: str) -> Any:
        """None if it is not set."""
        return self._ask("getParam", name)

    def address(self, node: str) -> str:
        return str(self._ask("lookupNode", node) or "")

    def living(self, nodes: list[str]) -> list[str]:
        """A node that was killed stays on the master's lists. One that is out of reach counts."""
        return [node for node in nodes if not _refuses(self.address(node))]

    def _ask(self, method: str, *arguments: str) -> Any:
        if not self.uri:
            raise MasterError("ROS_MASTER_URI is not set")
        try:
            code, _, value = _call(self.uri, method, *arguments)
        except _FAILURES as error:
            cause = getattr(error, "strerror", None) or error
            raise MasterError(f"no master answers at {self.uri} ({cause})") from None
        return value if code == 1 else None


def refuse_another_robot(master: Master) -> None:
    with suppress(MasterError):  # roslaunch is about to start one
        if robots := master.living(master.graph().publishers.get(STATE_TOPIC, [])):
            raise InputError(
                f"the master at {master.uri} already has a robot ({robots[0]}), so no simulator "
                "will start there; set ROS_MASTER_URI to another, or use `baxter-poker play`"
            )


def in_time(work: Callable[[], Value], seconds: float | None = None) -> Value:
    """Raises `TimeoutError` after `seconds`. A socket's time-out leaves name look-ups out."""
    seconds = seconds or _PATIENCE_SECONDS
    outcome: Future[Value] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    worker = threading.Thread(target=attempt, daemon=True)
    worker.start()
    worker.join(seconds)
    if not outcome.done():
        raise TimeoutError(f"silent for {seconds:g} s")
    return outcome.result()


def _call(uri: str, method: str, *arguments: str) -> Any:
    def call() -> Any:
        with ServerProxy(uri) as proxy:
            return getattr(proxy, method)(_CALLER, *arguments)

    return in_time(call)


def _refuses(uri: str) -> bool:
    try:
        _call(uri, "getPid")
    except _FAILURES as error:
        return isinstance(error, ConnectionRefusedError)
    return False


if __name__ == "__main__":
    try:
        refuse_another_robot(Master())
    except InputError as refusal:
        sys.exit(f"baxter-poker: {refusal}")
