"""The other nodes, as the referee's parts. A request to a node that dies is made again."""

from __future__ import annotations

import threading
import time
from typing import Any, Callable

import actionlib
import rospy

import baxter_poker.msg as msg
import baxter_poker.srv as srv
from baxter_poker.errors import PokerError
from baxter_poker.interfaces.goals import Aim, ArmStatus, Attempt, Goal, Vector
from baxter_poker.interfaces.observations import Glance, Reading, ReadRequest, if_sure
from baxter_poker.interfaces.table_state import HandRecord, Play
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.liveness import Pulse
from baxter_poker.ros.graph.messages import RosBus, from_message, to_message
from baxter_poker.ros.graph.runtime import raise_if_shut_down, wait_for
from baxter_poker.wiring.topics import ARM_STATUS

_POLL_SECONDS = 0.05


class RemotePerception:
    def __init__(self) -> None:
        self._pulse = Pulse("vision")
        self._reads = _ActionClient(names.READ_CARDS, msg.ReadCardsAction, self._pulse)

    def read(self, look: ReadRequest) -> Reading:
        succeeded, result = self._reads.achieve(to_message(look, msg.ReadCardsGoal))
        failure = Reading(doubt="vision failed")
        return from_message(result.reading, Reading) if succeeded else failure

    def locate(self, aim: Aim, chip: bool) -> Vector | None:
        response = _call(names.LOCATE, srv.Locate, self._pulse, to_message(aim, msg.Aim), chip)
        return if_sure(from_message(response.miss, Vector))

    def glance(self, camera: str) -> Glance:
        return from_message(_call(names.GLANCE, srv.TakeGlance, self._pulse, camera).glance, Glance)


class RemoteManipulation:
    def __init__(self) -> None:
        self._status = ArmStatus()
        RosBus().subscribe(ARM_STATUS, lambda status: setattr(self, "_status", status))
        self._goals = _ActionClient(names.PERFORM, msg.PerformAction, Pulse("arm"))

    def perform(self, goal: Goal, on_status: Callable[[ArmStatus], None]) -> Attempt:
        message = to_message(goal, msg.PerformGoal)
        succeeded, result = self._goals.achieve(message, lambda: on_status(self._status))
        attempt = from_message(result, Attempt)
        return attempt if succeeded or attempt.error else Attempt(error="My arms have failed")


class RemotePlayer:
    def __init__(self) -> None:
        self._pulse = Pulse("decision")
        rospy.wait_for_service(names.OBSERVE)

    def decide(self, policy: str, record: HandRecord) -> Play:
        return from_message(self._ask(names.DECIDE, srv.Decide, policy, record).play, Play)

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        self._ask(names.OBSERVE, srv.Observe, policy, record, seat)

    def forget(self) -> None:
        _call(names.FORGET, srv.Forget, self._pulse)

    def _ask(self, name: str, kind: Any, policy: str, record: HandRecord, *more: int) -> Any:
        response = _call(name, kind, self._pulse, policy, to_message(record, msg.HandRecord), *more)
        if response.error:
            raise PokerError(response.error)
        return response


class _ActionClient:
    def __init__(self, name: str, kind: Any, pulse: Pulse) -> None:
        self._name, self._pulse = name, pulse
        self._client = actionlib.ActionClient(name, kind)
        self._life: object = None
        self._await_server()

    def achieve(self, goal: Any, meanwhile: Callable[[], None] = lambda: None) -> tuple[bool, Any]:
        """Whether the goal succeeded, and its result."""
        while True:
            self._await_server()
            handle, done = self._send(goal)
            while not done.wait(_POLL_SECONDS) and self._is_the_same_server():
                raise_if_shut_down()
                meanwhile()
            meanwhile()
            if (result := handle.get_result()) is not None:
                return handle.get_goal_status() == actionlib.GoalStatus.SUCCEEDED, result
            self._life = None

    def _send(self, goal: Any) -> tuple[Any, threading.Event]:
        done = threading.Event()

        def on_transition(handle: Any) -> None:
            if handle.get_comm_state() == actionlib.CommState.DONE:
                done.set()

        return self._client.send_goal(goal, on_transition), done

    def _is_the_same_server(self) -> bool:
        return self._pulse.connection is self._life and not self._pulse.died

    def _await_server(self) -> None:
        if self._life is None or not self._is_the_same_server():
            wait_for(self._name, lambda: self._pulse.alive)
            self._client.last_status_msg = None  # or the server that died would still count
            self._client.wait_for_server()
            self._life = self._pulse.connection


def _call(name: str, kind: Any, pulse: Pulse, *request: Any) -> Any:
    while True:
        wait_for(name, lambda: pulse.alive)
        life = pulse.connection
        try:
            return rospy.ServiceProxy(name, kind)(*request)
        except (rospy.ServiceException, rospy.exceptions.TransportException) as error:
            time.sleep(10 * _POLL_SECONDS)
            raise_if_shut_down()
            if pulse.connection is life and not pulse.died:
                raise PokerError(f"{name} failed: {error}") from None
