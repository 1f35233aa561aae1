"""The simulated person's topics, and the ground truth, which is for scoring alone."""

from __future__ import annotations

from typing import Any

import rospy
from cv_bridge import CvBridge
from sensor_msgs.msg import Image
from std_msgs.msg import String

import baxter_poker.msg as msg
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.messages import from_message, to_message
from baxter_poker.ros.simulator.bus import Bus
from baxter_poker.sim.simulation import Simulation


class PersonTopics:
    def __init__(self, bus: Bus, simulation: Simulation) -> None:
        self._simulation = simulation
        self._person = simulation.person
        self._bridge = CvBridge()
        self._hole: tuple[str, ...] | None = None
        self._cards = rospy.Publisher(names.PERSON_CARDS, String, queue_size=10, latch=True)
        self._answers = rospy.Publisher(names.ANSWER, msg.Answer, queue_size=10, latch=True)
        simulation.audit.on_record = rospy.Publisher(names.TRUTH, String, queue_size=100).publish
        bus.subscribe(names.STATE, msg.TableState, self._notice)
        bus.publish(names.PERSON_VIEW, Image, 100, self._view)

    def speak(self) -> None:
        if self._hole != self._person.hole:
            self._hole = self._person.hole
            self._cards.publish(" ".join(self._hole))
        while self._person.answers:
            self._answers.publish(to_message(self._person.answers.popleft(), msg.Answer))

    def _notice(self, state: Any) -> None:
        self._person.notice(from_message(state, TableState))

    def _view(self) -> Any:
        view = self._simulation.fresh_view()
        return None if view is None else self._bridge.cv2_to_imgmsg(view, "bgr8")
