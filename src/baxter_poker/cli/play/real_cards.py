"""What `--camera` adds to a game with no robot."""

from __future__ import annotations

import argparse

from baxter_poker.cli.camera import is_video, open_camera
from baxter_poker.errors import InputError
from baxter_poker.play.curtain import Curtain
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.play.shown_cards import ShownCards
from baxter_poker.referee.roles import Crew, Desk
from baxter_poker.sim.settings import HUMAN
from baxter_poker.virtual.chips import VirtualChips
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.showing import Showing
from baxter_poker.vision.video import PERIOD
from baxter_poker.web.server import PageServer

_PLAY_BLIND = ("call", "raise", "random")


class RealCards:
    def __init__(self, args: argparse.Namespace) -> None:
        if args.opponent not in (HUMAN, *_PLAY_BLIND):
            raise InputError(
                f"--opponent {args.opponent} needs to see its cards, which --camera reads only at "
                f"the showdown; choose from {', '.join(_PLAY_BLIND)}"
            )
        self._frames, self._is_video = open_camera(args.camera), is_video(args.camera)
        self.open_ended = self._is_video and not args.hands

    def hire(self, game: NoRobot, page: PageServer, speed: float, desk: Desk) -> Crew:
        def wait() -> bool:
            """A live camera keeps its own pace."""
            seconds = PERIOD / speed if self._is_video and speed else 0
            game.sleep_until(game.now() + (PERIOD if game.people.paused else seconds))
            return not game.people.paused

        showing, curtain = Showing(NetworkReader(chips=False)), Curtain(page.show_scene)
        cards = ShownCards(desk, self._frames, showing, curtain, wait, self.open_ended)
        return Crew(cards, cards, VirtualChips())
