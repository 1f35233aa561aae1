"""The simulated operator's topics, and the killing of a node for the `node-crash` fault."""

from __future__ import annotations

import os
from contextlib import suppress
from random import Random
from typing import Any

import psutil
import rospy

import baxter_poker.msg as msg
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.liveness import PLAYING_NODES
from baxter_poker.ros.graph.messages import from_message, to_message
from baxter_poker.ros.simulator.bus import Bus
from baxter_poker.sim.simulation import Simulation


class FaultTopics:
    def __init__(self, bus: Bus, simulation: Simulation) -> None:
        self._cameras = simulation.cameras
        self._faults = faults = simulation.faults
        self._orders = rospy.Publisher(names.ORDER, msg.Order, queue_size=10)
        self._victims: list[str] = []
        faults.crash_a_node = self._kill_a_node
        bus.subscribe(names.ARM_STATUS, msg.ArmStatus, self._hear)

    def speak(self) -> None:
        while self._faults.orders:
            self._orders.publish(to_message(self._faults.orders.popleft(), msg.Order))

    def _hear(self, status: Any) -> None:
        self._faults.status = from_message(status, ArmStatus)
        for side, camera in self._cameras.items():
            camera.only_watching = side == status.watcher

    def _kill_a_node(self, rng: Random) -> None:
        """Each in turn, and only one that the same roslaunch started."""
        self._victims = self._victims or rng.sample(PLAYING_NODES, len(PLAYING_NODES))
        victim = self._victims.pop()
        for sibling in psutil.Process(os.getppid()).children():
            with suppress(psutil.NoSuchProcess):
                if f"__name:={victim}" in sibling.cmdline():
                    rospy.logwarn("killing the %s node", victim)
                    sibling.kill()
