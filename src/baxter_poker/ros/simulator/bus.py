"""Topics and services for a simulation that lives in one thread."""

from __future__ import annotations

from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Callable, NamedTuple

import rospy

from baxter_poker.sim.simulation import TICK


class _Periodic(NamedTuple):
    publisher: Any
    ticks: int
    compose: Callable[[], Any]


class Bus:
    """Handlers run in the simulation's thread, and a topic that nobody hears costs nothing."""

    def __init__(self) -> None:
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._periodic: list[_Periodic] = []
        self._ticks = 0
        self.stamp = rospy.Time()

    def subscribe(
        self, topic: str, kind: Any, handle: Callable[[Any], None], **options: int
    ) -> None:
        def enqueue(message: Any) -> None:
            self._inbox.put(partial(handle, message))

        rospy.Subscriber(topic, kind, enqueue, tcp_nodelay=True, **options)

    def publish(self, topic: str, kind: Any, hertz: float, compose: Callable[[], Any]) -> None:
        """`compose` may give None, to skip a turn."""
        publisher = rospy.Publisher(topic, kind, queue_size=1)
        self._periodic.append(_Periodic(publisher, max(round(1 / hertz / TICK), 1), compose))

    def handle_messages(self, wait: float = 0) -> None:
        """Handle all that has arrived, waiting up to `wait` seconds for the first."""
        try:
            self._inbox.get(timeout=wait)()
            while True:
                self._inbox.get_nowait()()
        except Empty:
            pass

    def tick(self) -> None:
        self._ticks += 1
        self.stamp += rospy.Duration(0, round(TICK * 1e9))
        for publisher, ticks, compose in self._periodic:
            due = self._ticks % ticks == 0 and publisher.impl.has_connections()
            if due and (message := compose()) is not None:
                publisher.publish(message)
