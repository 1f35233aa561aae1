"""Markers in Baxter's `base` frame, and a topic of them."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import Any, Callable, Iterable, Sequence

import rospy
from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from baxter_poker.geometry.poses import Triple
from baxter_poker.ros.views.frames import BASE

Colour = Sequence[float]
"""Red, green, blue and opacity, from 0 to 1."""


def marker(group: str, kind: int, at: Triple, size: Triple, colour: Colour, **more: Any) -> Any:
    where, scale = Pose(Point(*at), Quaternion(w=1)), Vector3(*size)
    return Marker(ns=group, type=kind, pose=where, scale=scale, color=ColorRGBA(*colour), **more)


def line(group: str, points: Iterable[Triple], width: float, colour: Colour) -> Any:
    strip = [Point(*point) for point in points]
    return marker(group, Marker.LINE_STRIP, (0, 0, 0), (width, 0, 0), colour, points=strip)


def label(group: str, text: str, at: Triple, height: float, colour: Colour) -> Any:
    return marker(group, Marker.TEXT_VIEW_FACING, at, (0, 0, height), colour, text=text)


class Drawing(rospy.SubscribeListener):  # type: ignore[misc]
    """Each message replaces the last. A new subscriber is sent one at once."""

    def __init__(self, topic: str, draw: Callable[[], Iterable[Any]]) -> None:
        self._draw = draw
        self._drawing = threading.Lock()
        with self._drawing:
            self._publisher = rospy.Publisher(topic, MarkerArray, self, queue_size=1)

    def redraw(self) -> None:
        with self._drawing, suppress(rospy.ROSException):  # the topic is closed at shutdown
            if self._publisher.get_num_connections():
                markers = [Marker(action=Marker.DELETEALL), *self._draw()]
                header = Header(0, rospy.get_rostime(), BASE)
                for number, drawn in enumerate(markers):
                    drawn.header, drawn.id = header, number
                self._publisher.publish(markers)

    def peer_subscribe(self, *_: object) -> None:
        self.redraw()
