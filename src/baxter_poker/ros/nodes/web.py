"""The web node: serves the person's page."""

from __future__ import annotations

import time
from typing import Any, Callable

import rospy
from cv_bridge import CvBridge
from sensor_msgs.msg import Image as ImageMessage
from std_msgs.msg import String

from baxter_poker import msg
from baxter_poker.game.state import Answer, TableState
from baxter_poker.robot.geometry import Image
from baxter_poker.ros import names
from baxter_poker.ros.liveness import start_heartbeat
from baxter_poker.ros.messages import from_message, to_message
from baxter_poker.ros.runtime import parameter
from baxter_poker.web.server import PageServer

_POLL_SECONDS = 0.2


def main() -> None:
    bridge = CvBridge()
    answers = rospy.Publisher(names.ANSWER, msg.Answer, queue_size=10, latch=True)

    def answer(given: Answer) -> None:
        answers.publish(to_message(given, msg.Answer))

    def watch(topic: str, show: Callable[[Image], None]) -> Any:
        def on_image(message: Any) -> None:
            show(bridge.imgmsg_to_cv2(message, "bgr8"))

        return rospy.Subscriber(topic, ImageMessage, on_image, queue_size=1, buff_size=2**24)

    host, port = parameter("/poker/host", str, "127.0.0.1"), parameter("/poker/port", int, 0)
    with PageServer(host, port, answer) as page:
        rospy.loginfo("The page is at %s", page.url)
        rospy.Subscriber(
            names.STATE, msg.TableState, lambda m: page.show_state(from_message(m, TableState))
        )
        rospy.Subscriber(
            names.PERSON_CARDS, String, lambda cards: page.show_hole(cards.data.split())
        )
        watch(names.LCD, page.show_lcd)
        start_heartbeat("web")
        scene = None
        while not rospy.is_shutdown():
            # The simulator renders the scene only while it has a subscriber.
            if page.watched and scene is None:
                scene = watch(names.PERSON_VIEW, page.show_scene)
            elif scene is not None and not page.watched:
                scene.unregister()
                scene = None
            time.sleep(_POLL_SECONDS)
