"""A game with `--sim none`."""

from __future__ import annotations

import argparse
import threading
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Callable

from baxter_poker.cli.output import say
from baxter_poker.cli.play.plan import make_plan
from baxter_poker.errors import InputError
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.play.report import ending, report_without_truth
from baxter_poker.policies.registry import warm_up
from baxter_poker.referee.roles import Crew, Desk
from baxter_poker.sim.settings import HUMAN
from baxter_poker.wiring.settings import ChipKind

if TYPE_CHECKING:
    from baxter_poker.study.session import Session


class NoRobotGame:
    over_ros = False

    def __init__(self, args: argparse.Namespace) -> None:
        _refuse_what_needs_a_robot(args)
        self._camera = None
        if args.camera is not None:
            from baxter_poker.cli.play.real_cards import RealCards  # OpenCV is slow to load

            self._camera = RealCards(args)
        self.plan = make_plan(args)
        if self._camera and self._camera.open_ended:
            self.plan = self.plan._replace(game=replace(self.plan.game, hands=0))

    def play(self) -> None:
        plan = self.plan
        game = NoRobot(plan.table, plan.game, plan.opponent, plan.speed)
        with plan.pages(game.answer, game.order) as page:
            game.show_on(page)
            crew = partial(self._camera.hire, game, page, plan.speed) if self._camera else None
            referee = (
                self._session(game, crew)
                if plan.game.study
                else game.referee(plan.folder, crew=crew)
            )
            plan.announce(page.links, page.operator_url)
            if plan.opponent == HUMAN:  # compiling takes seconds, and the person need not wait
                threading.Thread(target=warm_up).start()
            referee.play()
        if self._camera and self._camera.open_ended and (end := ending(plan.folder)):
            say(f"{end['reason']}.")

    def _session(self, game: NoRobot, crew: Callable[[Desk], Crew] | None) -> Session:
        from baxter_poker.play.study import session_without_a_robot

        in_a_hurry = self.plan.opponent != HUMAN and not self.plan.speed
        return session_without_a_robot(game, self.plan.folder, crew, in_a_hurry)

    def result(self) -> dict[str, Any]:
        return report_without_truth(self.plan.folder)


def _refuse_what_needs_a_robot(args: argparse.Namespace) -> None:
    given = {
        "--dealer baxter": args.dealer != HUMAN,
        "--chips real": args.chips == ChipKind.REAL,
        "--no-screen": args.no_screen,
        "--fault": args.fault,
        "--robot": args.robot,
        "--room": args.room,
        "--arm-error": args.arm_error is not None,
    }
    if option := next(filter(given.get, given), None):
        raise InputError(f"{option} needs a robot, and --sim none has none; leave one of them out")
