"""The simulated person's cards and view, and the ground truth, which is for scoring alone."""

from __future__ import annotations

from typing import Any

import rospy
from sensor_msgs.msg import Image
from std_msgs.msg import String

from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.images import to_image_message
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.sim.simulation import Simulation


class PersonTopics:
    def __init__(self, scheduler: Scheduler, simulation: Simulation) -> None:
        self._simulation = simulation
        self._person, self._header = simulation.person, scheduler.header
        self._hole: tuple[str, ...] | None = None
        self._cards = rospy.Publisher(names.PERSON_CARDS, String, queue_size=10, latch=True)
        simulation.audit.on_record = rospy.Publisher(names.TRUTH, String, queue_size=100).publish
        scheduler.publish(names.PERSON_VIEW, Image, 100, self._view)

    def speak(self) -> None:
        if self._hole != self._person.hole:
            self._hole = self._person.hole
            self._cards.publish(" ".join(self._hole))

    def _view(self) -> Any:
        view = self._simulation.fresh_view()
        return None if view is None else to_image_message(view, self._header("base"))
