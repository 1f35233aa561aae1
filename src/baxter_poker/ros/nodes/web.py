"""The web node: serves the person's page and the operator's."""

from __future__ import annotations

import time
from functools import partial
from typing import Any, Callable

import rospy
from sensor_msgs.msg import Image as ImageMessage
from std_msgs.msg import String

from baxter_poker.geometry.poses import Image
from baxter_poker.ros.graph import names
from baxter_poker.ros.graph.images import from_image_message
from baxter_poker.ros.graph.liveness import Pulse, nodes_with_heartbeats, start_heartbeat
from baxter_poker.ros.graph.messages import RosBus
from baxter_poker.ros.graph.runtime import game_settings, parameter
from baxter_poker.table.layout import SIDES
from baxter_poker.web.server import Keys, PageServer
from baxter_poker.wiring.topics import ANSWER, ORDER
from baxter_poker.wiring.web import connect_pages

_POLL_SECONDS = 0.2


class _Pictures:
    """An image topic. Its publisher works only for subscribers, so it is heard only when wanted."""

    def __init__(self, topic: str, show: Callable[[Image], None]) -> None:
        self._topic, self._show = topic, show
        self._subscriber: Any = None

    def want(self, wanted: bool) -> None:
        if wanted and not self._subscriber:
            self._subscriber = rospy.Subscriber(
                self._topic, ImageMessage, self._hear, queue_size=1, buff_size=2**24
            )
        elif self._subscriber and not wanted:
            self._subscriber.unregister()
            self._subscriber = None

    def _hear(self, message: Any) -> None:
        self._show(from_image_message(message))


def main() -> None:
    with PageServer(
        parameter("/poker/host", str, "127.0.0.1"),
        parameter("/poker/port", int, 0),
        on_answer=RosBus().publisher(ANSWER),
        on_order=RosBus().publisher(ORDER),
        keys=parameter("/poker/keys", Keys, {}),
        people=game_settings().people,
    ) as page:
        page.on_new_link = partial(_keep_the_links, page)
        _keep_the_links(page)
        for seat in game_settings().seats:
            rospy.loginfo("%s's page is at %s", seat.title or "The person", page.links[seat.name])
        rospy.loginfo("The operator's page is at %s", page.operator_url)
        _serve(page)


def _keep_the_links(page: PageServer) -> None:
    """On the master, so that open pages go on working if this node is started again."""
    rospy.set_param("/poker/keys", vars(page.keys))
    rospy.set_param("/poker/links", {**page.links, "operator": page.operator_url})


def _show_hole(page: PageServer, seat: str, cards: Any) -> None:
    page.show_hole(cards.data.split(), seat)


def _serve(page: PageServer) -> None:
    console = page.console
    connect_pages(RosBus(), page)
    for seat in page.links:
        rospy.Subscriber(names.CARDS_OF.format(seat), String, partial(_show_hole, page, seat))
    _Pictures(names.LCD, page.show_lcd).want(True)
    scene = _Pictures(names.PERSON_VIEW, page.show_scene)
    overlays = [_Pictures(f"{names.OVERLAY}/{s}", partial(console.show_camera, s)) for s in SIDES]
    start_heartbeat("web")
    pulses = {node: Pulse(node) for node in nodes_with_heartbeats()}
    for node in pulses.keys() - {"web"}:
        pulses[node].diagnose()
    while not rospy.is_shutdown():
        scene.want(page.watched)
        for overlay in overlays:
            overlay.want(console.watched)
        console.nodes = {node: pulse.alive for node, pulse in pulses.items()}
        console.desk.chase()
        time.sleep(_POLL_SECONDS)
