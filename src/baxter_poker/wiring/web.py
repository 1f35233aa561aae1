"""The web node, without ROS."""

from baxter_poker.web.server import PageServer
from baxter_poker.wiring import topics


def connect_pages(bus: topics.Bus, pages: PageServer) -> None:
    pages.console.desk.report = bus.publisher(topics.RECEIPTS)
    pages.on_speed = bus.publisher(topics.WANTED_SPEED)
    bus.subscribe(topics.STATE, pages.show_state)
    bus.subscribe(topics.OPERATOR_VIEW, pages.show_briefing)
    bus.subscribe(topics.ARM_STATUS, pages.show_arms)
    bus.subscribe(topics.RECEIPTS, pages.console.desk.hear)
    bus.subscribe(topics.SCREEN_PLAY, pages.show_screen_play)
    bus.subscribe(topics.STUDY_PROGRESS, lambda progress: setattr(pages.console, "study", progress))
    bus.subscribe(topics.SPEED, pages.show_speed)
