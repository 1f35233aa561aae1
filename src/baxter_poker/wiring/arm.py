"""The arm node, without ROS."""

from __future__ import annotations

from typing import Callable

from baxter_poker.errors import InputError, PokerError
from baxter_poker.interfaces.goals import Attempt, DroppedError, Goal
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.interfaces.robot import Clock, Robot
from baxter_poker.robot.planning.postures import verified_postures
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.robot.skills import Skills
from baxter_poker.table.layout import Table
from baxter_poker.wiring.settings import Dealer, Settings
from baxter_poker.wiring.topics import ARM_STATUS, ORDER, WATCH, Bus


def verify_playable(urdf: str, table: Table, settings: Settings) -> None:
    """Raises `InputError` unless these arms can play such a game at this table."""
    postures = verified_postures(urdf, table)
    if settings.dealer is Dealer.BAXTER:
        postures.verify_dealing()
    if settings.no_screen and not table.arms.lifts_cards:
        raise InputError("Baxter needs a suction cup for play with no screen; use the page")


class ArmCore:
    def __init__(
        self,
        bus: Bus,
        robot: Robot,
        clock: Clock,
        table: Table,
        node_is_dead: Callable[[bool], bool],
    ) -> None:
        self._robot, self._clock, self._table = robot, clock, table
        self._report, self._node_is_dead = bus.publisher(ARM_STATUS), node_is_dead
        self.start()
        bus.subscribe(WATCH, lambda watch: self.supervisor.saw(watch))
        bus.subscribe(ORDER, self._obey)

    def start(self) -> None:
        """Knowing nothing of any earlier move."""
        self.supervisor = Supervisor(self._robot, self._clock, self._report, self._node_is_dead)
        self.skills = Skills(self._robot, self._clock, self._table, self.supervisor)

    def attempt(self, goal: Goal, cancelled: Callable[[], bool] = bool) -> Attempt:
        try:
            return Attempt(self.skills.perform(goal, cancelled))
        except PokerError as error:
            return Attempt(error=str(error), dropped=isinstance(error, DroppedError))

    def _obey(self, order: Order) -> None:
        """Pausing and resuming come straight here, so that they need no living referee."""
        if order.kind is OrderKind.PAUSE:
            self.supervisor.pause()
        elif order.kind is OrderKind.RESUME:
            self.supervisor.resume()
