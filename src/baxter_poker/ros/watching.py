"""The hand watch, run on whichever camera the arms name."""

from __future__ import annotations

import threading
import time
from contextlib import closing
from typing import Any

import numpy as np
import rospy
from sensor_msgs.msg import JointState

from baxter_poker import msg
from baxter_poker.game.eyes import Cameras
from baxter_poker.game.watch import HandWatch
from baxter_poker.robot.goals import ArmStatus
from baxter_poker.robot.protocol import joint_names
from baxter_poker.ros import names
from baxter_poker.ros.messages import listen, to_message
from baxter_poker.ros.runtime import wait_for
from baxter_poker.table.layout import SIDES, Side, Table

_IDLE_SECONDS = 0.01


class Watching:
    def __init__(self, cameras: Cameras, table: Table) -> None:
        self._cameras = cameras
        self._angles: dict[str, float] = {}
        self._watcher = ""
        rospy.Subscriber("/robot/joint_states", JointState, self._on_joints, tcp_nodelay=True)
        wait_for("the robot's joints", lambda: "right_w2" in self._angles)
        self._watch = HandWatch(rospy.get_param("/robot_description"), table)
        self._verdicts = rospy.Publisher(names.WATCH, msg.Watch, queue_size=10)
        listen(
            names.ARM_STATUS, ArmStatus, lambda status: setattr(self, "_watcher", status.watcher)
        )
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while not rospy.is_shutdown():
            time.sleep(_IDLE_SECONDS)
            for side in SIDES:
                if side == self._watcher:
                    self._watch_with(side)

    def _watch_with(self, side: Side) -> None:
        with closing(self._cameras.frames(side)) as frames:
            for image, lens in frames:
                if side != self._watcher or rospy.is_shutdown():
                    return
                joints = {
                    s: np.array([self._angles[name] for name in joint_names(s)]) for s in SIDES
                }
                verdict = self._watch.judge(side, image, lens, joints)
                self._verdicts.publish(to_message(verdict, msg.Watch))

    def _on_joints(self, message: Any) -> None:
        self._angles.update(zip(message.name, message.position))
