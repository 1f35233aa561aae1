"""The simulated people's cards and view, and the ground truth, which is for scoring alone."""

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
        self._holes: dict[str, tuple[str, ...]] = {}
        self._cards = {
            seat: rospy.Publisher(names.CARDS_OF.format(seat), String, queue_size=10, latch=True)
            for seat in self._person.holes
        }
        simulation.audit.on_record = rospy.Publisher(names.TRUTH, String, queue_size=100).publish
        scheduler.publish(names.PERSON_VIEW, Image, 100, self._view)

    def speak(self) -> None:
        if self._holes != (holes := self._person.holes):
            self._holes = holes
            for seat, hole in holes.items():
                self._cards[seat].publish(" ".join(hole))

    def _view(self) -> Any:
        view = self._simulation.fresh_view()
        return None if view is None else to_image_message(view, self._header("base"))
