"""Topics and services for a simulation that lives in one thread."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Callable

import rospy
from std_msgs.msg import Header

from baxter_poker.ros.simulator.quirks import Quirks
from baxter_poker.sim.simulation import TICK

Compose = Callable[[], Any]
"""Gives a topic's next message, or None to skip a turn."""


class Scheduler:
    """Handlers run in the simulation's thread, and a topic that nobody hears costs nothing."""

    def __init__(self, quirks: Quirks, clock_offset: Callable[[], float]) -> None:
        self.quirks = quirks
        self.time = rospy.Time()
        self.each_tick: list[Callable[[], None]] = []
        self._clock_offset = clock_offset
        self.inbox: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._by_period: dict[int, list[tuple[Any, Compose]]] = defaultdict(list)
        self._ticks = 0

    @property
    def stamp(self) -> Any:
        """The time by the robot's own clock. ROS has none before zero."""
        offset = self._clock_offset()
        return rospy.Time.from_sec(max(self.time.to_sec() + offset, 0)) if offset else self.time

    def header(self, frame: str = "") -> Any:
        return Header(0, self.stamp, frame)

    def subscribe(
        self, topic: str, kind: Any, handle: Callable[[Any], None], **options: int
    ) -> None:
        def enqueue(message: Any) -> None:
            self.inbox.put(partial(handle, message))

        rospy.Subscriber(topic, kind, enqueue, tcp_nodelay=True, **options)

    def publish(
        self, topic: str, kind: Any, hertz: float, compose: Compose, **options: object
    ) -> None:
        publisher = rospy.Publisher(topic, kind, **{"queue_size": 1, **options})
        self._by_period[max(round(1 / hertz / TICK), 1)].append((publisher, compose))

    def publish_io(self, topic: str, kind: Any, compose: Compose) -> None:
        """For a state whose rate and latching on the robot are not known."""
        if self.quirks.latched:
            latch = _Latch(compose)
            options = {"latch": True, "subscriber_listener": latch}
            self.publish(topic, kind, self.quirks.io_rate, latch.news, **options)
        else:
            self.publish(topic, kind, self.quirks.io_rate, compose)

    def handle_messages(self, wait: float = 0) -> None:
        """Handle all that has arrived, waiting up to `wait` seconds for the first."""
        with suppress(Empty):
            self.inbox.get(timeout=wait)()
            while True:
                self.inbox.get_nowait()()

    def tick(self, stride: int = 1) -> None:
        """A topic speaks once at most, however many ticks pass."""
        self._ticks += stride
        self.time += rospy.Duration(0, round(stride * TICK * 1e9))
        for step in self.each_tick:
            step()
        for period, topics in self._by_period.items():
            for publisher, compose in () if self._ticks % period >= stride else topics:
                if publisher.impl.has_connections() and (message := compose()) is not None:
                    publisher.publish(message)


class _Latch(rospy.SubscribeListener):  # type: ignore[misc]
    """Speaks only of changes."""

    def __init__(self, compose: Compose) -> None:
        self._compose = compose
        self._last: object = None

    def peer_subscribe(self, topic: str, *_: object) -> None:
        """What rospy has latched may be stale, since nothing is composed while nobody listens."""
        rospy.topics.get_topic_manager().get_publisher_impl(topic).latch = None
        self._last = None

    def news(self) -> Any:
        message = self._compose()
        content = [
            getattr(message, f) for f in message.__slots__ if f not in ("header", "timestamp")
        ]
        before, self._last = self._last, content
        return None if content == before else message
