"""The parts that the ROS nodes wrap, wired in one thread. Whoever waits steps the simulator."""

from __future__ import annotations

from pathlib import Path

from baxter_poker.game.eyes import CameraEyes, Frames
from baxter_poker.game.lcd import Lcd
from baxter_poker.game.player import seat_baxter
from baxter_poker.game.referee import Parts, Referee
from baxter_poker.game.settings import Settings
from baxter_poker.game.state import Answer, TableState
from baxter_poker.robot.geometry import Image
from baxter_poker.robot.protocol import SPEED_RATIO
from baxter_poker.robot.skills import Skills
from baxter_poker.sim.camera import FRAME_PERIOD, HAND_LENS
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.table.layout import SIDES, Table
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.web.server import PageServer


class Lockstep:
    """The `Clock`, `Cameras` and `Person` of a game in this process."""

    def __init__(self, simulation: Simulation, page: PageServer | None = None) -> None:
        self._simulation = simulation
        self._page = page
        self._hole: tuple[str, ...] | None = None
        self._lcd = Lcd(self._show_lcd)

    def parts(self, table: Table, settings: Settings) -> Parts:
        baxter = self._simulation.baxter
        for side in SIDES:
            baxter.set_speed_ratio(side, SPEED_RATIO)
        eyes = CameraEyes(self, NetworkReader(chips=False), table.cards)
        return Parts(eyes, Skills(baxter, self, table), seat_baxter(settings), self, self)

    def play(self, table: Table, settings: Settings, folder: Path) -> None:
        Referee(self.parts(table, settings), table, settings, folder).play()

    def now(self) -> float:
        return self._simulation.now()

    def sleep_until(self, moment: float) -> None:
        while self.now() < moment - TICK / 2:
            self._simulation.step()
            self._simulation.keep_pace()
        if self._page:
            self._show_the_persons_side(self._page)

    def frames(self, side: str) -> Frames:
        camera = next(camera for name, camera in self._simulation.cameras.items() if name == side)
        while True:
            self.sleep_until(self.now() + FRAME_PERIOD)
            yield camera.capture(), HAND_LENS

    def tell(self, state: TableState) -> None:
        self._simulation.person.notice(state)
        self._lcd.update(state)
        if self._page:
            self._page.show_state(state)

    def next_answer(self) -> Answer | None:
        answers = self._simulation.person.answers
        return answers.popleft() if answers else None

    def _show_lcd(self, image: Image) -> None:
        self._simulation.baxter.show(image)
        if self._page:
            self._page.show_lcd(image)

    def _show_the_persons_side(self, page: PageServer) -> None:
        if self._hole != self._simulation.person.hole:
            self._hole = self._simulation.person.hole
            page.show_hole(self._hole)
        if page.watched and (view := self._simulation.fresh_view()) is not None:
            page.show_scene(view)
