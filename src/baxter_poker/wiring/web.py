"""The web node, without ROS."""

from baxter_poker.web.server import PageServer
from baxter_poker.wiring.topics import ARM_STATUS, OPERATOR_VIEW, STATE, Bus


def connect_pages(bus: Bus, pages: PageServer) -> None:
    bus.subscribe(STATE, pages.show_state)
    bus.subscribe(OPERATOR_VIEW, lambda view: setattr(pages.console, "view", view))
    bus.subscribe(ARM_STATUS, lambda status: setattr(pages.console, "arms", status))
