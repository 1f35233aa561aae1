"""Any camera's topic, as the frames of `--camera`."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

import rosgraph
import rospy
from sensor_msgs.msg import Image as ImageMessage

from baxter_poker.errors import InputError
from baxter_poker.ros.graph.images import from_image_message
from baxter_poker.vision.video import PERIOD, Frames

_STALE_SECONDS = 2.0


def open_topic(name: str) -> Frames:
    """On the master that the environment names."""
    topic = rosgraph.names.make_global_ns(name).rstrip("/")
    try:
        kinds = dict(rosgraph.Master("/poker_camera").getTopicTypes())
    except (OSError, ValueError, rosgraph.MasterException):
        raise InputError(
            f"there is no file {name}, and no ROS master to ask for such a topic; "
            "start the camera's, or set ROS_MASTER_URI"
        ) from None
    if kinds.get(topic) != ImageMessage._type:
        topics = ", ".join(sorted(t for t, kind in kinds.items() if kind == ImageMessage._type))
        remedy = f"choose from {topics}" if topics else "start the camera's node"
        raise InputError(f"{name} is no file, and no topic of {ImageMessage._type}; {remedy}")
    rospy.init_node("poker_camera", argv=[], anonymous=True, disable_signals=True)
    return _frames(topic)


def _frames(topic: str) -> Frames:
    newest: deque[Any] = deque(maxlen=1)
    # The buffer must hold a whole frame, or rospy queues stale ones whatever `queue_size` says.
    subscriber = rospy.Subscriber(topic, ImageMessage, newest.append, queue_size=1, buff_size=2**24)
    image, due = None, time.monotonic()
    stale_at = due + _STALE_SECONDS
    try:
        while True:
            time.sleep(max(due - time.monotonic(), 0))
            due = time.monotonic() + PERIOD
            if newest:
                image, stale_at = from_image_message(newest.pop()), due + _STALE_SECONDS
            if due > stale_at:
                yield None
            elif image is not None:
                yield image
    finally:
        subscriber.unregister()
