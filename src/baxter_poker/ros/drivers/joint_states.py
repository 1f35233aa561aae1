"""The arms' measured angles, however the robot spreads them over its messages."""

from __future__ import annotations

import math
import threading
from typing import Any

import numpy as np
import rospy
from sensor_msgs.msg import JointState

from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.geometry.poses import Array
from baxter_poker.ros.graph.runtime import wait_for
from baxter_poker.table.layout import SIDES, Side

_TOPIC = "/robot/joint_states"
_NAMES = {side: joint_names(side) for side in SIDES}
_ALL_NAMES = frozenset(name for names in _NAMES.values() for name in names)


class JointStates:
    """Made only once every joint of both arms has been heard."""

    def __init__(self) -> None:
        self._newest: dict[str, tuple[float, float]] = {}
        """Each joint's angle, and when it arrived: the robot's clock may be off."""
        self._merging = threading.Lock()  # each publisher has a thread
        # No `queue_size`: rospy would keep the last of a burst, which may have only some joints.
        rospy.Subscriber(_TOPIC, JointState, self._merge, tcp_nodelay=True)
        what = f"both arms on {_TOPIC} (`baxter-poker doctor` may say why)"
        wait_for(what, lambda: self._newest.keys() == _ALL_NAMES)

    def angles(self, side: Side) -> Array:
        newest = self._newest
        return np.array([newest[name][0] for name in _NAMES[side]])

    @property
    def age(self) -> float:
        """Of the joint that has been silent for longest."""
        return float(rospy.get_time() - min(heard for _, heard in self._newest.values()))

    def _merge(self, message: Any) -> None:
        now = rospy.get_time()
        news = {
            name: (angle, now)
            for name, angle in zip(message.name, message.position)
            if name in _ALL_NAMES and math.isfinite(angle)
        }
        with self._merging:
            self._newest = {**self._newest, **news}  # a reader never sees half a message
