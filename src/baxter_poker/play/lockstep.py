"""The parts that the ROS nodes wrap, wired in one thread. Whoever waits steps the simulator."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Callable

from baxter_poker.display.head import Head
from baxter_poker.display.lcd import Lcd
from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.goals import ArmStatus, Attempt, Goal
from baxter_poker.interfaces.orders import OperatorView, Order
from baxter_poker.interfaces.parts import Parts
from baxter_poker.interfaces.robot import SPEED_RATIO, Cause
from baxter_poker.interfaces.table_state import Answer, TableState
from baxter_poker.perception.glance import GlanceReader
from baxter_poker.perception.hand_watch import WATCH_PERIOD, HandWatch
from baxter_poker.perception.pipeline import CameraPerception, Frames
from baxter_poker.play.audience import Audience
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.robot.skills import Skills
from baxter_poker.sim.robot.camera import FRAME_PERIOD
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.sim.world.scene import GLANCE
from baxter_poker.table.layout import SIDES, Table
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.web.server import PageServer
from baxter_poker.wiring.arm import attempt, pass_to_the_arms
from baxter_poker.wiring.decision import seat_baxter
from baxter_poker.wiring.game import set_up_game
from baxter_poker.wiring.settings import Settings

_CAMERA_PATIENCE_SECONDS = 5.0


class _Crash(BaseException):
    """The end of the playing parts, as abrupt as a kill. Only the journal outlives it."""


class Lockstep:
    """The `Clock`, `Cameras`, `Manipulation`, `Person` and `Operator` of a game in this process."""

    def __init__(
        self, simulation: Simulation, table: Table, page: PageServer | None = None
    ) -> None:
        self._simulation = simulation
        self._baxter = simulation.baxter
        self._table = table
        self._page = page
        self._audience = page and Audience(simulation, page)
        self._lcd = Lcd(self._show_lcd)
        self._gaze = Head(self._baxter, table.arms.card_arm)
        self._watch = HandWatch(self._baxter.description(), table)
        self._watched_at = -WATCH_PERIOD
        self._status = ArmStatus()
        self._on_status: Callable[[ArmStatus], None] | None = None
        self._game_orders: deque[Order] = deque()
        self._crashed = False
        simulation.faults.crash_a_node = lambda _: setattr(self, "_crashed", True)
        for side in SIDES:
            self._baxter.set_speed_ratio(side, SPEED_RATIO)
            self._baxter.grippers[side].calibrated = table.arms.gripper(side).kind != "none"
        self._start_the_arms()

    def parts(self, settings: Settings) -> Parts:
        glances = GlanceReader(self._baxter.description(), self._table, self._baxter.joints)
        perception = CameraPerception(self, NetworkReader(chips=False), self._table, glances)
        return Parts(perception, self, seat_baxter(settings), self, self, self)

    def play(self, settings: Settings, folder: Path) -> None:
        parts, self._lcd = self.parts(settings), Lcd(self._show_lcd, settings.speech)
        while True:
            with suppress(_Crash):
                return set_up_game(parts, self._table, settings, folder).play()
            self._on_status = None
            self._start_the_arms()
            self.supervisor.pause(Cause.DEAD_NODE)

    def now(self) -> float:
        return self._simulation.now()

    def sleep_until(self, moment: float) -> None:
        while self.now() < moment - TICK / 2:
            self._simulation.step()
            if self._crashed:
                self._crashed = False
                raise _Crash
            self._pass_on_orders()
            self._keep_watch()
            self.supervisor.poll()
            self._simulation.keep_pace()
        if self._audience:
            self._audience.refresh()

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
        on_status(self._status)
        result = attempt(self.skills, goal)
        self._on_status = None
        return result

    def tell(self, state: TableState) -> None:
        self._simulation.person.notice(state)
        self._lcd.update(state)
        self._gaze.update(state, self._status)
        if self._page:
            self._page.show_state(state)

    def next_answer(self) -> Answer | None:
        answers = self._simulation.person.answers
        return answers.popleft() if answers else None

    def brief(self, view: OperatorView) -> None:
        if self._page:
            self._page.console.view = view

    def next_order(self) -> Order | None:
        return self._game_orders.popleft() if self._game_orders else None

    def _start_the_arms(self) -> None:
        self.supervisor = Supervisor(self._baxter, self, self._hear_from_the_arms)
        self.skills = Skills(self._baxter, self, self._table, self.supervisor)

    def _hear_from_the_arms(self, status: ArmStatus) -> None:
        self._status = self._simulation.faults.status = status
        self._lcd.update(status=status)
        if self._page:
            self._page.console.arms = status
        if self._on_status:
            self._on_status(status)

    def _pass_on_orders(self) -> None:
        while self._simulation.faults.orders:
            order = self._simulation.faults.orders.popleft()
            self._game_orders.append(order)
            pass_to_the_arms(order, self.supervisor)

    def _keep_watch(self) -> None:
        for side, camera in self._simulation.cameras.items():
            due = self.now() - self._watched_at > WATCH_PERIOD - TICK / 2
            if side == self._status.watcher and due and camera.delivering:
                self._watched_at = self.now()
                joints = {arm: self._baxter.joints(arm) for arm in SIDES}
                image, intrinsics = camera.capture(GLANCE), camera.intrinsics.shrunk(GLANCE)
                self.supervisor.saw(self._watch.guard(side, image, intrinsics, joints))

    def _show_lcd(self, image: Image) -> None:
        self._baxter.show(image)
        if self._page:
            self._page.show_lcd(image)
