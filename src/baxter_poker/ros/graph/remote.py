"""The other nodes, as the referee's parts. A request to a node that dies is made again.

A node that a lab runs itself is waited for only so long, and its answers are checked.
"""

from __future__ import annotations

import threading
from functools import partial
from typing import Any, Callable, Sequence

import actionlib
import rospy
from std_srvs.srv import Trigger

import baxter_poker.msg as msg
import baxter_poker.srv as srv
from baxter_poker.errors import PokerError
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.view import View
from baxter_poker.interfaces.goals import Aim, ArmStatus, Attempt, Goal, Vector
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.observations import Glance, LooseChip, Reading, ReadRequest, if_sure
from baxter_poker.interfaces.table_state import HandRecord, Play
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.liveness import is_launched
from baxter_poker.ros.graph.messages import RosBus, from_message, to_message
from baxter_poker.ros.graph.peers import LetDownError, Peer
from baxter_poker.ros.graph.runtime import raise_if_shut_down, wait_for
from baxter_poker.wiring.outside_player import play_of, safely, turn_of
from baxter_poker.wiring.topics import ARM_STATUS

_POLL_SECONDS = 0.05


class RemotePerception:
    def __init__(self) -> None:
        self._peer = Peer("vision")
        self._reads = _ActionClient(names.READ_CARDS, msg.ReadCardsAction, self._peer)

    def read(self, look: ReadRequest) -> Reading:
        goal = to_message(look, msg.ReadCardsGoal)
        try:
            succeeded, result = self._reads.achieve(goal, self._peer.countdown())
            if not succeeded:
                return Reading(doubt="vision failed")
            reading = from_message(result.reading, Reading)
            if self._peer.is_outside and reading.cards and not _fits(reading, look):
                raise LetDownError("answered with cards that cannot be there")
        except LetDownError as error:
            return Reading(doubt=self._peer.blame(str(error)))
        return reading

    def locate(self, aim: Aim, chip: bool) -> Vector | None:
        response = self._ask(names.LOCATE, srv.Locate, to_message(aim, msg.Aim), chip)
        return if_sure(from_message(response.miss, Vector)) if response else None

    def glance(self, camera: str) -> Glance:
        response = self._ask(names.GLANCE, srv.TakeGlance, camera)
        return from_message(response.glance, Glance) if response else Glance(blind=True)

    def learn_table(self) -> bool:
        response = self._ask(names.LEARN_TABLE, Trigger)
        return bool(response and response.success)

    def learn_chip(self, chip: LooseChip) -> bool:
        response = self._ask(names.LEARN_CHIP, srv.LearnChip, to_message(chip, msg.LooseChip))
        return bool(response and response.learned)

    def _ask(self, name: str, kind: Any, *request: Any) -> Any:
        """None if a lab's node gives no answer."""
        try:
            return self._peer.call(name, kind, *request)
        except LetDownError as error:
            self._peer.blame(str(error))
            return None


def _fits(reading: Reading, look: ReadRequest) -> bool:
    cards, possible = set(reading.cards), set(map(repr, DECK)) - set(look.absent)
    one_each = len(cards) == len(reading.cards) == len(look.aim.places)
    return one_each and set(look.present) <= cards <= possible


class RemoteManipulation:
    def __init__(self) -> None:
        self._status = ArmStatus()
        RosBus().subscribe(ARM_STATUS, lambda status: setattr(self, "_status", status))
        self._peer = Peer("arm")
        self._goals = _ActionClient(names.PERFORM, msg.PerformAction, self._peer)

    def perform(self, goal: Goal, on_status: Callable[[ArmStatus], None]) -> Attempt:
        def meanwhile() -> None:
            on_status(self._status)
            self._peer.verify_alive()  # a goal has no time limit, since it waits out any stop

        try:
            succeeded, result = self._goals.achieve(to_message(goal, msg.PerformGoal), meanwhile)
        except LetDownError as error:
            return Attempt(error=self._peer.blame(str(error)))
        attempt = from_message(result, Attempt)
        return attempt if succeeded or attempt.error else Attempt(error="My arms have failed")


class RemotePlayer:
    def __init__(self) -> None:
        self._peer = Peer("decision")
        if not self._peer.is_outside:
            rospy.wait_for_service(names.OBSERVE)

    def decide(self, policy: str, record: HandRecord) -> Play:
        return from_message(self._ask(names.DECIDE, srv.Decide, policy, record).play, Play)

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        self._ask(names.OBSERVE, srv.Observe, policy, record, seat)

    def forget(self) -> None:
        self._peer.call(names.FORGET, srv.Forget)

    def meet(self, people: Sequence[str]) -> None:
        self._peer.call(names.MEET, srv.Meet, people)

    def _ask(self, name: str, kind: Any, policy: str, record: HandRecord, *more: int) -> Any:
        response = self._peer.call(name, kind, policy, to_message(record, msg.HandRecord), *more)
        if response.error:
            raise PokerError(response.error)
        return response


class OutsidePlayer(RemotePlayer):
    """A lab's decision node. One that has a heartbeat, as ours does, is spoken to as ours is."""

    def decide(self, policy: str, record: HandRecord) -> Play:
        view, ours = replay(record).view(), self._peer.pulse.alive
        ask = partial(super().decide, policy, record) if ours else partial(self._choose, view)
        return safely(view, ask, self._peer.blame)

    def _choose(self, view: View) -> Play:
        turn = to_message(turn_of(view), srv.ChooseActionRequest)
        answer = self._peer.call(names.CHOOSE_ACTION, srv.ChooseAction, turn)
        return play_of(view, answer.action, answer.amount, answer.reason)

    def observe(self, policy: str, record: HandRecord, seat: int) -> None:
        self._tell(partial(super().observe, policy, record, seat))

    def forget(self) -> None:
        self._tell(super().forget)

    def meet(self, people: Sequence[str]) -> None:
        self._tell(partial(super().meet, people))

    def _tell(self, telling: Callable[[], None]) -> None:
        try:
            if self._peer.pulse.alive:
                telling()
        except PokerError as error:
            self._peer.blame(str(error))


def remote_player() -> RemotePlayer:
    return RemotePlayer() if is_launched("decision") else OutsidePlayer()


class _ActionClient:
    def __init__(self, name: str, kind: Any, peer: Peer) -> None:
        self._name, self._peer, self._pulse = name, peer, peer.pulse
        self._client = actionlib.ActionClient(name, kind)
        self._life: object = None
        self._await_server()

    def achieve(self, goal: Any, meanwhile: Callable[[], None]) -> tuple[bool, Any]:
        """Whether the goal succeeded, and its result. `meanwhile` may raise, to give it up."""
        self._peer.asked(self._name)
        while True:
            self._await_server(meanwhile)
            handle, done = self._send(goal)
            try:
                while not done.wait(_POLL_SECONDS) and self._is_the_same_server():
                    raise_if_shut_down()
                    meanwhile()
                meanwhile()
            except LetDownError:
                handle.cancel()
                raise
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

    def _await_server(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        def is_alive() -> bool:
            meanwhile()
            return self._pulse.alive

        if self._life is None or not self._is_the_same_server():
            wait_for(self._name, is_alive)
            self._client.last_status_msg = None  # or the server that died would still count
            moment = rospy.Duration.from_sec(1)
            wait_for(self._name, lambda: is_alive() and self._client.wait_for_server(moment))
            self._life = self._pulse.connection
