"""Every node of `wiring` in one thread. Whoever waits steps the simulator."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Callable

from baxter_poker.display.head import Head
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.goals import ArmStatus, Attempt, Goal
from baxter_poker.interfaces.parts import Parts
from baxter_poker.interfaces.robot import SPEED_RATIO, Cause
from baxter_poker.perception.hand_watch import WATCH_PERIOD
from baxter_poker.perception.pipeline import CameraPerception, Frames
from baxter_poker.play.page_pictures import PagePictures
from baxter_poker.sim.people_topics import PeopleTopics
from baxter_poker.sim.robot.camera import FRAME_PERIOD
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.sim.world.scene import GLANCE
from baxter_poker.table.layout import SIDES, Table
from baxter_poker.web.server import PageServer
from baxter_poker.wiring.arm import ArmCore
from baxter_poker.wiring.decision import seat_baxter
from baxter_poker.wiring.display import DisplayCore
from baxter_poker.wiring.game import People, set_up_game
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.study import robot_venue, set_up_study
from baxter_poker.wiring.topics import ARM_STATUS, STATE, LocalBus
from baxter_poker.wiring.vision import WatchCore, perception_for
from baxter_poker.wiring.web import connect_pages

_CAMERA_PATIENCE_SECONDS = 5.0


class _Crash(BaseException):
    """The end of the playing parts, as abrupt as a kill. Only the journal outlives it."""


class Lockstep:
    """The `Clock`, `Cameras` and `Manipulation` of a game in this process."""

    def __init__(
        self,
        simulation: Simulation,
        table: Table,
        page: PageServer | None = None,
        speech: bool = False,
    ) -> None:
        self._simulation, self._table, self._page = simulation, table, page
        self.bus, baxter = LocalBus(), simulation.baxter
        for side in SIDES:
            baxter.set_speed_ratio(side, SPEED_RATIO)
            baxter.grippers[side].calibrated = table.arms.gripper(side).kind != "none"
        if page:
            connect_pages(self.bus, page)
        self._pictures = page and PagePictures(simulation, table, page)
        self._simulated_people, self._people = PeopleTopics(self.bus, simulation), People(self.bus)
        head = Head(self._show_lcd, baxter.turn_head, table, speech)
        self._display = DisplayCore(self.bus, head)
        self.bus.subscribe(STATE, lambda _: self._display.refresh())
        self._watch = WatchCore(self.bus, baxter.description(), table, baxter.joints)
        self._watched_at = -WATCH_PERIOD
        self._on_status: Callable[[ArmStatus], None] | None = None
        self.bus.subscribe(ARM_STATUS, lambda status: self._on_status and self._on_status(status))
        self.arms = ArmCore(self.bus, baxter, self, table, lambda moving: ())
        self._crashed = False
        simulation.faults.crash_a_node = lambda _: setattr(self, "_crashed", True)

    def perception(self) -> CameraPerception:
        baxter = self._simulation.baxter
        return perception_for(self, self._table, baxter.description(), baxter.joints)

    def play(self, settings: Settings, folder: Path) -> None:
        people = self._people
        parts = Parts(self.perception(), self, seat_baxter(settings), people, people, self)
        venue = robot_venue(self._table, settings)
        new_simulator = True
        while True:
            with suppress(_Crash):
                referee = set_up_game(parts, self._table, settings, folder)
                if settings.study:
                    return set_up_study(referee, self.bus, self, venue, new_simulator).play()
                return referee.play()
            self._on_status, new_simulator = None, False
            self.arms.start()
            self.arms.supervisor.pause(Cause.DEAD_NODE, ["arm", "game"])

    def now(self) -> float:
        return self._simulation.now()

    def sleep_until(self, moment: float) -> None:
        while self.now() < moment - TICK / 2:
            self._simulation.step()
            if self._crashed:
                self._crashed = False
                raise _Crash
            self._simulated_people.speak()
            self._keep_watch()
            self.arms.supervisor.poll()
            self._display.refresh()
            self._simulation.keep_pace()
        if self._pictures:
            self._pictures.refresh()

    def frames(self, side: str) -> Frames:
        camera = next(camera for name, camera in self._simulation.cameras.items() if name == side)
        last = self.now()
        while self.now() - last < _CAMERA_PATIENCE_SECONDS:
            self.sleep_until(self.now() + FRAME_PERIOD)
            if camera.delivering:
                last = self.now()
                yield camera.capture(), camera.intrinsics

    def perform(self, goal: Goal, on_status: Callable[[ArmStatus], None]) -> Attempt:
        self._on_status = on_status
        on_status(self._display.status)
        result = self.arms.attempt(goal)
        self._on_status = None
        return result

    def _keep_watch(self) -> None:
        for side, camera in self._simulation.cameras.items():
            due = self.now() - self._watched_at > WATCH_PERIOD - TICK / 2
            if side == self._watch.side and due and camera.delivering:
                self._watched_at = self.now()
                self._watch.judge(side, camera.capture(GLANCE), camera.intrinsics.shrunk(GLANCE))

    def _show_lcd(self, image: Image) -> None:
        self._simulation.baxter.show(image)
        if self._page:
            self._page.show_lcd(image)
