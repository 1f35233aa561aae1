"""The arms' skills, as the referee sees them."""

from __future__ import annotations

from typing import Callable

from baxter_poker.errors import InputError, PokerError
from baxter_poker.interfaces.goals import Attempt, DroppedError, Goal
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.robot.planning.postures import verified_postures
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.robot.skills import Skills
from baxter_poker.table.layout import Table
from baxter_poker.wiring.settings import Dealer, Settings


def verify_playable(urdf: str, table: Table, settings: Settings) -> None:
    """Raises `InputError` unless these arms can play such a game at this table."""
    postures = verified_postures(urdf, table)
    if settings.dealer is Dealer.BAXTER:
        postures.verify_dealing()
    if settings.no_screen and not table.arms.lifts_cards:
        raise InputError("Baxter needs a suction cup for play with no screen; use the page")


def attempt(skills: Skills, goal: Goal, cancelled: Callable[[], bool] = bool) -> Attempt:
    try:
        return Attempt(skills.perform(goal, cancelled))
    except PokerError as error:
        return Attempt(error=str(error), dropped=isinstance(error, DroppedError))


def pass_to_the_arms(order: Order, supervisor: Supervisor) -> None:
    """Pausing and resuming go straight to the arms, so that they need no living referee."""
    if order.kind is OrderKind.PAUSE:
        supervisor.pause()
    elif order.kind is OrderKind.RESUME:
        supervisor.resume()
