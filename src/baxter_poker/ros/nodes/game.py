"""The game node: the referee, with the other nodes as its eyes, hands and player."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

import actionlib
import rospy

from baxter_poker import msg, srv
from baxter_poker.errors import PokerError
from baxter_poker.game.journal import JOURNAL_FILE, log_folder
from baxter_poker.game.protocols import Look, Play, Reading
from baxter_poker.game.referee import Parts, Referee
from baxter_poker.game.state import Answer, HandRecord, TableState
from baxter_poker.robot.goals import Aim, DroppedError, Goal
from baxter_poker.robot.protocol import ArmError
from baxter_poker.ros import names
from baxter_poker.ros.messages import from_message, to_message
from baxter_poker.ros.runtime import RosClock, game_settings, game_table, parameter

_LAST_WORDS_SECONDS = 0.7
"""This node's end ends the others, which first have to hear that the game is over."""


class _ActionClient:
    def __init__(self, name: str, kind: Any) -> None:
        self._client = actionlib.SimpleActionClient(name, kind)
        self._client.wait_for_server()
        self._previous: Any = None

    def achieve(self, goal: Any) -> tuple[bool, Any]:
        """Whether the goal succeeded, and its result."""
        # actionlib logs an error if a goal's handle is freed before its last callback has run.
        self._previous = self._client.gh
        self._client.send_goal(goal)
        if not self._client.wait_for_result() or rospy.is_shutdown():
            raise rospy.ROSInterruptException("shutting down")
        return self._client.get_state() == actionlib.GoalStatus.SUCCEEDED, self._client.get_result()


class RemoteEyes:
    def __init__(self) -> None:
        self._client = _ActionClient(names.READ_CARDS, msg.ReadCardsAction)

    def read(self, look: Look) -> Reading:
        succeeded, result = self._client.achieve(to_message(look, msg.ReadCardsGoal))
        return (
            from_message(result.reading, Reading) if succeeded else Reading(doubt="vision failed")
        )


class RemoteHands:
    def __init__(self) -> None:
        self._client = _ActionClient(names.PERFORM, msg.PerformAction)

    def perform(self, goal: Goal) -> Aim:
        succeeded, result = self._client.achieve(to_message(goal, msg.PerformGoal))
        if not succeeded:
            raise (DroppedError if result.dropped else ArmError)(result.error or "My arms failed")
        return from_message(result.aim, Aim)


class RemotePlayer:
    def __init__(self) -> None:
        self._decide = rospy.ServiceProxy(names.DECIDE, srv.Decide)
        self._observe = rospy.ServiceProxy(names.OBSERVE, srv.Observe)
        self._observe.wait_for_service()

    def decide(self, policy: str, record: HandRecord) -> Play:
        return from_message(
            _call(self._decide, policy, to_message(record, msg.HandRecord)).play, Play
        )

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        _call(self._observe, policy, to_message(record, msg.HandRecord), seat)


class RemotePerson:
    def __init__(self) -> None:
        self._answers: deque[Any] = deque()
        self._states = rospy.Publisher(names.STATE, msg.TableState, queue_size=100, latch=True)
        rospy.Subscriber(names.ANSWER, msg.Answer, self._answers.append, tcp_nodelay=True)

    def tell(self, state: TableState) -> None:
        self._states.publish(to_message(state, msg.TableState))

    def next_answer(self) -> Answer | None:
        return from_message(self._answers.popleft(), Answer) if self._answers else None


def main() -> None:
    table, settings, person = game_table(), game_settings(), RemotePerson()
    folder = log_folder(parameter("/poker/log", str, ""), JOURNAL_FILE)
    parts = Parts(RemoteEyes(), RemoteHands(), RemotePlayer(), person, RosClock())
    rospy.loginfo("Keeping the journal and the hand history in %s", folder)
    try:
        Referee(parts, table, settings, folder).play()
    finally:
        time.sleep(0 if rospy.is_shutdown() else _LAST_WORDS_SECONDS)


def _call(service: Any, *request: Any) -> Any:
    try:
        response = service(*request)
    except rospy.ServiceException as error:
        raise PokerError(f"the decision node did not answer: {error}") from None
    if response.error:
        raise PokerError(response.error)
    return response
