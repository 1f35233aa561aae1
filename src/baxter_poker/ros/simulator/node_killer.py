"""The `node-crash` fault."""

from __future__ import annotations

import os
from contextlib import suppress
from random import Random

import psutil
import rospy

from baxter_poker.ros.graph.liveness import PLAYING_NODES


class NodeKiller:
    def __init__(self) -> None:
        self._victims: list[str] = []

    def kill_next(self, rng: Random) -> None:
        """Each in turn, and only one that the same roslaunch started."""
        self._victims = self._victims or rng.sample(PLAYING_NODES, len(PLAYING_NODES))
        victim = self._victims.pop()
        for sibling in psutil.Process(os.getppid()).children():
            with suppress(psutil.NoSuchProcess):
                if f"__name:={victim}" in sibling.cmdline():
                    rospy.logwarn("killing the %s node", victim)
                    sibling.kill()
