"""Which of the playing nodes are alive.

A process that dies closes its connections, which is noticed at once and is never a false alarm.
A heartbeat covers the rest: a node that hangs, and a network that is cut.
"""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from typing import Any, Iterable

import rospy
from std_msgs.msg import Empty

from baxter_poker.ros.graph.diagnostics import ERROR, OK, WARN, Health, diagnose, report
from baxter_poker.ros.graph.runtime import parameter

PLAYING_NODES = ("vision", "decision", "arm", "game", "web")

_BEAT_SECONDS = 0.1
_SILENCE_SECONDS = 0.4
_SILENCE_IN_SIMULATION_SECONDS = 5.0  # where a busy computer slows the robot down as well


def is_launched(node: str) -> bool:
    """Otherwise a lab runs its own."""
    return parameter(f"/poker/launched/{node}", bool, True)


def nodes_with_heartbeats() -> list[str]:
    """A lab's decision node needs none, since the arms are safe without it."""
    return [node for node in PLAYING_NODES if node != "decision" or is_launched(node)]


def start_heartbeat(node: str) -> None:
    report("status", OK, "running")
    publisher = rospy.Publisher(_topic(node), Empty, queue_size=1)

    def beat() -> None:
        with suppress(rospy.ROSException):  # the topic is closed at shutdown
            while not rospy.is_shutdown():
                publisher.publish()
                time.sleep(_BEAT_SECONDS)

    threading.Thread(target=beat, daemon=True).start()


class Pulse:
    """One node's signs of life."""

    def __init__(self, node: str) -> None:
        self.node = node
        simulated = rospy.get_param("/use_sim_time", False)
        self._patience = _SILENCE_IN_SIMULATION_SECONDS if simulated else _SILENCE_SECONDS
        self._heard_at = 0.0
        self.connection: object = None
        """Stands for one life of the node: it changes when the node is started again."""
        self._subscriber = rospy.Subscriber(_topic(node), Empty, self._hear, tcp_nodelay=True)

    @property
    def died(self) -> bool:
        return self.connection is not None and not self._connected

    @property
    def silent(self) -> bool:
        return self.silent_seconds > self._patience

    @property
    def alive(self) -> bool:
        return self._connected and not self.silent

    @property
    def silent_seconds(self) -> float:
        return time.monotonic() - self._heard_at

    def diagnose(self) -> None:
        """Speak for that node on `/diagnostics`, where it cannot report its own death."""
        diagnose(f"/poker/{self.node}: heartbeat", self._health)

    def _health(self) -> Health:
        if self.connection is None:
            return Health(WARN, "not heard yet")
        if self.died:
            return Health(ERROR, "the node has died")
        return Health(ERROR, "the node is silent") if self.silent else Health(OK, "alive")

    @property
    def _connected(self) -> bool:
        return any(link.socket and not link.done for link in self._subscriber.impl.connections)

    def _hear(self, beat: Any) -> None:
        self._heard_at = time.monotonic()
        self.connection = threading.current_thread()  # rospy gives each connection its own


def dead_nodes(pulses: Iterable[Pulse], moving: bool) -> list[str]:
    """Silence counts only during a move: a node may well be busy loading a model at other times."""
    return [pulse.node for pulse in pulses if pulse.died or (moving and pulse.silent)]


def _topic(node: str) -> str:
    return f"/poker/alive/{node}"
