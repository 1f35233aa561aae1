"""The arm node, without ROS."""

from __future__ import annotations

from typing import Callable, Collection

from baxter_poker.display.stops import why_not_resumed
from baxter_poker.errors import InputError, PokerError
from baxter_poker.interfaces.goals import Attempt, DroppedError, Goal
from baxter_poker.interfaces.robot import Clock, Robot
from baxter_poker.robot.control.motion import OnPlan
from baxter_poker.robot.planning.postures import verified_postures
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.robot.skills import Skills
from baxter_poker.table.layout import Table
from baxter_poker.wiring.pausing import obey_pauses
from baxter_poker.wiring.settings import ChipKind, Dealer, Settings
from baxter_poker.wiring.topics import ARM_STATUS, BEARING, WATCH, Bus


def verify_playable(urdf: str, table: Table, settings: Settings) -> None:
    """Raises `InputError` unless these arms can play such a game at this table."""
    postures = verified_postures(urdf, table)
    if settings.dealer is Dealer.BAXTER:
        postures.verify_dealing()
    if settings.no_screen and settings.chips is ChipKind.VIRTUAL:
        raise InputError("virtual chips are bet on the page; use real ones for play with no screen")
    if settings.no_screen and not table.arms.lifts_cards:
        raise InputError("Baxter needs a suction cup for play with no screen; use the page")


class ArmCore:
    def __init__(
        self,
        bus: Bus,
        robot: Robot,
        clock: Clock,
        table: Table,
        dead_nodes: Callable[[bool], Collection[str]],
        on_plan: OnPlan = bool,
    ) -> None:
        self._robot, self._clock, self._table, self._on_plan = robot, clock, table, on_plan
        self._report, self._dead_nodes = bus.publisher(ARM_STATUS), dead_nodes
        self.start()
        self._tempo = 1.0
        bus.subscribe(BEARING, lambda bearing: setattr(self, "_tempo", bearing.tempo))
        bus.subscribe(WATCH, lambda watch: self.supervisor.saw(watch))
        obey_pauses(bus, lambda: self.supervisor.pause(), self._resume, clock.now)

    def start(self) -> None:
        """Knowing nothing of any earlier move."""
        self.supervisor = Supervisor(self._robot, self._clock, self._report, self._dead_nodes)
        self.skills = Skills(self._robot, self._clock, self._table, self.supervisor, self._on_plan)

    def attempt(self, goal: Goal, cancelled: Callable[[], bool] = bool) -> Attempt:
        try:
            return Attempt(self.skills.perform(goal, cancelled, self._tempo))
        except PokerError as error:
            return Attempt(error=str(error), dropped=isinstance(error, DroppedError))

    def _resume(self) -> str:
        return "" if self.supervisor.resume() else why_not_resumed(self.supervisor.status)
