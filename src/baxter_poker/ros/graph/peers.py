"""Calling on another node. Ours is waited for, since roslaunch starts it again if it dies."""

from __future__ import annotations

import time
from typing import Any, Callable

import rosgraph
import rospy

from baxter_poker.errors import InputError, PokerError
from baxter_poker.ros.graph.diagnostics import ERROR, OK, report
from baxter_poker.ros.graph.liveness import Pulse, is_launched
from baxter_poker.ros.graph.runtime import parameter, raise_if_shut_down, wait_for
from baxter_poker.ros.launching.master import Master, in_time

_DEATH_SHOWS_SECONDS = 0.5
_FAILURES = (rospy.ServiceException, rospy.exceptions.TransportException)


class LetDownError(PokerError):
    """What a lab's own node did wrong, in words that can follow its name."""


class Peer:
    def __init__(self, node: str) -> None:
        self.pulse, self.is_outside = Pulse(node), not is_launched(node)
        self._patience = parameter("/poker/answer_timeout", float, 15)
        if not 0 < self._patience <= 3600:
            raise InputError("answer_timeout must be between 0 and 3600 seconds")
        self._request = ""

    def asked(self, request: str) -> None:
        """Any complaint stands until the next request."""
        self._request = request
        if self.is_outside:
            report(f"the lab's {self.pulse.node} node", OK, f"last asked on {request}")

    def call(self, name: str, kind: Any, *request: Any) -> Any:
        self.asked(name)
        return (self._call_once if self.is_outside else self._insist)(name, kind, *request)

    def countdown(self) -> Callable[[], None]:
        """Gives a check that raises once an answer is overdue."""
        began = time.monotonic()
        return lambda: self._verify(time.monotonic() - began, "gave no answer within")

    def verify_alive(self) -> None:
        self._verify(self.pulse.silent_seconds, "has sent no heartbeat for")

    def blame(self, fault: str) -> str:
        """Name the node in the log and on `/diagnostics`, and give the same sentence."""
        graph = Master(rosgraph.get_master_uri()).graph()
        serving = graph.services.get(self._request) or graph.publishers.get(
            f"{self._request}/result"
        )
        who = f"The node {serving[-1]}" if serving else f"The {self.pulse.node} node"
        rospy.logerr("%s %s", who, fault)
        report(f"the lab's {self.pulse.node} node", ERROR, f"{who} {fault}")
        return f"{who} {fault}"

    def _verify(self, seconds: float, fault: str) -> None:
        if self.is_outside and seconds > self._patience:
            raise LetDownError(f"{fault} {self._patience:g} s")

    def _call_once(self, name: str, kind: Any, *request: Any) -> Any:
        def ask() -> Any:
            rospy.wait_for_service(name, self._patience + 1)
            return rospy.ServiceProxy(name, kind)(*request)

        try:
            return in_time(ask, self._patience)
        except TimeoutError:
            raise LetDownError(f"gave no answer on {name} within {self._patience:g} s") from None
        except (*_FAILURES, rospy.ROSException) as error:
            raise_if_shut_down()
            rospy.logerr("%s", error)  # only here, since its words may give a card away
            raise LetDownError(f"failed on {name}") from None

    def _insist(self, name: str, kind: Any, *request: Any) -> Any:
        while True:
            wait_for(name, lambda: self.pulse.alive)
            life = self.pulse.connection
            try:
                return rospy.ServiceProxy(name, kind)(*request)
            except _FAILURES as error:
                time.sleep(_DEATH_SHOWS_SECONDS)
                raise_if_shut_down()
                if self.pulse.connection is life and not self.pulse.died:
                    raise PokerError(f"{name} failed: {error}") from None
