"""The arms' skills, as the referee sees them."""

from __future__ import annotations

from typing import Callable

from baxter_poker.errors import PokerError
from baxter_poker.game.orders import Order, OrderKind
from baxter_poker.game.protocols import Attempt
from baxter_poker.robot.goals import DroppedError, Goal
from baxter_poker.robot.skills import Skills
from baxter_poker.robot.supervisor import Supervisor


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
