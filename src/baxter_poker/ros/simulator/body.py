"""The robot's state, joints, head and LCD."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import Any

import numpy as np
import rospy
from sensor_msgs.msg import Image, JointState
from std_msgs.msg import Bool, Empty

from baxter_poker.msg import AssemblyState, HeadPanCommand, HeadState
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.images import from_image_message
from baxter_poker.ros.simulator.scheduler import Compose, Scheduler
from baxter_poker.sim.robot.baxter import HEAD, SimulatedBaxter
from baxter_poker.sim.simulation import TICK
from baxter_poker.sim.world.protocol import JOINT_ORDER

_NAMES = ["head_nod", *sorted(JOINT_ORDER), "torso_t0"]
_ORDER = np.argsort(JOINT_ORDER)
_NOD_SECONDS = 0.6


def publish_joints(scheduler: Scheduler, hertz: float, compose: Compose) -> None:
    """The arms and the fingers share a topic, and neither may push the other out of its queue."""
    scheduler.publish("/robot/joint_states", JointState, hertz, compose, queue_size=6)


class Body:
    def __init__(self, scheduler: Scheduler, baxter: SimulatedBaxter) -> None:
        self._scheduler = scheduler
        self._baxter = baxter
        self._nod_ends = rospy.Time()
        self._stopped_by_button = False
        rospy.set_param("/robot_description", baxter.description())
        version = "1.2.0" if scheduler.quirks.rethink else "1.2.0.57"
        rospy.set_param("/rethink/software_version", version)
        self._readings: deque[Any] = deque(maxlen=1 + round(scheduler.quirks.joints_late / TICK))
        scheduler.each_tick += [self._watch_the_button, self._read_the_joints]
        scheduler.publish("/robot/state", AssemblyState, 100, self._state)
        parts = 1 + scheduler.quirks.joints_split
        for first in range(parts):
            compose = partial(self._joints, slice(first, None, parts))
            publish_joints(scheduler, 50 if scheduler.quirks.rethink else 100, compose)
        scheduler.publish_io("/robot/head/head_state", HeadState, self._head)
        scheduler.subscribe("/robot/set_super_enable", Bool, lambda wish: baxter.enable(wish.data))
        scheduler.subscribe("/robot/set_super_reset", Empty, lambda _: baxter.reset())
        scheduler.subscribe("/robot/set_super_stop", Empty, lambda _: baxter.stop())
        scheduler.subscribe(names.HEAD_PAN, HeadPanCommand, self._pan)
        scheduler.subscribe("/robot/head/command_head_nod", Bool, self._nod)
        scheduler.subscribe(
            names.LCD,
            Image,
            lambda lcd: baxter.show(from_image_message(lcd)),
            buff_size=2**24,
        )

    def _watch_the_button(self) -> None:
        pressed_since_reset = self._stopped_by_button or self._baxter.estop_pressed
        self._stopped_by_button = self._baxter.stopped and pressed_since_reset

    def _state(self) -> Any:
        enabled = self._baxter.enabled
        state = AssemblyState(ready=enabled, enabled=enabled, stopped=self._baxter.stopped)
        if self._stopped_by_button:
            pressed = self._baxter.estop_pressed
            state.estop_button = (
                state.ESTOP_BUTTON_PRESSED if pressed else state.ESTOP_BUTTON_RELEASED
            )
            state.estop_source = state.ESTOP_SOURCE_USER
        elif state.stopped:
            state.estop_button = state.ESTOP_BUTTON_UNKNOWN
            state.estop_source = state.ESTOP_SOURCE_UNKNOWN
        return state

    def _read_the_joints(self) -> None:
        self._readings.append((self._scheduler.header(), self._baxter.angles, self._baxter.speeds))

    def _joints(self, part: slice) -> Any:
        header, *readings = self._readings[0]
        angles, speeds = ([0.0, *values[_ORDER].tolist(), 0.0][part] for values in readings)
        return JointState(header, _NAMES[part], angles, speeds, [0.0] * len(angles))

    def _head(self) -> Any:
        turning = bool(abs(self._baxter.speeds[HEAD]) > 0.01)
        nodding = self._scheduler.time < self._nod_ends
        return HeadState(self._baxter.angles[HEAD], turning, nodding, True)

    def _pan(self, command: Any) -> None:
        self._baxter.turn_head(command.target, command.speed_ratio)

    def _nod(self, wish: Any) -> None:
        if wish.data and self._scheduler.time >= self._nod_ends:
            self._nod_ends = self._scheduler.time + rospy.Duration.from_sec(_NOD_SECONDS)
