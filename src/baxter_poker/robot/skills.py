"""Picking, placing, turning over and aiming, with every grip checked by the vacuum sensor."""

from __future__ import annotations

import math
from typing import Callable, Mapping, NamedTuple

from baxter_poker.errors import UnknownNameError
from baxter_poker.robot.geometry import Array, inverse, pose, shifted
from baxter_poker.robot.goals import HELD, Aim, DroppedError, Goal, Place, Skill
from baxter_poker.robot.motion import Mover
from baxter_poker.robot.planner import Leg, Planner
from baxter_poker.robot.postures import (
    HANDOVER_GAP,
    Pair,
    Postures,
    UnreachableError,
    cup_down,
)
from baxter_poker.robot.protocol import ArmError, Clock, Robot
from baxter_poker.table.layout import Side, Spot, Table

_PRESSES = (0.004, 0.007, 0.009)
"""How far past the surface each try goes. The bellows take up what the arm's error leaves."""
_RELEASE_HEIGHT = 0.0015
_SEAL_SECONDS = 0.6
_VENT_SECONDS = 1.0
_POLL_SECONDS = 0.02


class _Held(NamedTuple):
    side: Side
    twist: float = 0.0
    """How far a card is turned on the cup, about the cup's axis."""


class Skills:
    """Baxter's hands. One piece is held at a time."""

    def __init__(self, robot: Robot, clock: Clock, table: Table) -> None:
        self._robot = robot
        self._clock = clock
        self._table = table
        self._spots = table.named_spots()
        self._postures = Postures(robot.description(), table)
        self._postures.verify()
        self._planner = Planner(self._postures)
        self._mover = Mover(robot, clock, self._postures)
        self._held: _Held | None = None
        self._cancelled: Callable[[], bool] = bool

    def perform(self, goal: Goal, cancelled: Callable[[], bool] = bool) -> Aim:
        """Do it, or raise `ArmError` with the arms stopped."""
        self._cancelled = cancelled
        if goal.skill is Skill.AIM:
            return self._aim(goal)
        if goal.skill is Skill.PICK:
            self._pick(goal)
        elif goal.skill is Skill.PLACE:
            self._place(goal)
        elif goal.skill is Skill.TURN_OVER:
            self._turn_over()
        else:
            self._rest()
        return Aim()

    def _pick(self, goal: Goal) -> None:
        if self._held:
            raise ArmError("I am holding something already")
        spot = self._spot(goal.spot)
        side = self._postures.chip_arm if spot.holds_chips else self._postures.card_arm
        top = self._top(spot, goal.level)
        above = self._postures.above(side, top, goal.spot)
        self._grip(side, above, top, "a chip" if spot.holds_chips else "a card")
        self._held = _Held(side)

    def _place(self, goal: Goal) -> None:
        side, twist = self._holding()
        contact = shifted(self._top(self._spot(goal.spot), goal.level), (0, 0, _RELEASE_HEIGHT))
        # A card lies the same either way round, so take the smaller turn of the wrist.
        contact = contact @ pose(rpy=(0, 0, -math.remainder(twist, math.pi)))
        try:
            above = self._postures.above(side, contact, goal.spot)
        except UnreachableError as error:
            raise ArmError(str(error)) from None
        self._go({side: Leg(above, contact)})
        self._let_go()

    def _turn_over(self) -> None:
        """Pass the card to the other cup, which takes it by its face."""
        giver, taker = self._postures.card_arm, self._postures.chip_arm
        postures = self._postures.handover()
        giving, waiting = (self._postures.arms[s].tip(postures[s]) for s in (giver, taker))
        if self._holding().side == giver:  # it is not, if this was interrupted near its end
            face = waiting @ pose((0, 0, HANDOVER_GAP))
            self._grip(taker, postures[taker], face, "the card", postures)
            self._let_go()
        card_on_cup = inverse(waiting) @ giving
        self._held = _Held(taker, math.atan2(card_on_cup[1, 0], card_on_cup[0, 0]))
        self._go({giver: Leg(contact=giving @ pose((0, 0, -HANDOVER_GAP)))})

    def _aim(self, goal: Goal) -> Aim:
        arms, card_arm = self._postures.arms, self._postures.card_arm
        if goal.spot == HELD:
            self._holding()
            camera = self._postures.chip_arm
            self._go(_legs(self._postures.reading(goal.look)))
            points = [arms[card_arm].tip(self._robot.joints(card_arm))[:, 3]]
        else:
            self._spot(f"{goal.spot}.0")
            camera = card_arm
            self._go(_legs({**self._postures.rest, **self._postures.viewing(goal.spot, goal.look)}))
            points = [self._top(spot, 0)[:, 3] for spot in self._table.row(goal.spot)]
        to_camera = inverse(arms[camera].camera(self._robot.joints(camera)))
        return Aim(camera, tuple(Place(*(to_camera @ point)[:3].tolist()) for point in points))

    def _rest(self) -> None:
        if self._held:
            self._let_go()
        self._go(_legs(self._postures.rest))

    def _grip(
        self, side: Side, approach: Array, surface: Array, thing: str, others: Pair | None = None
    ) -> None:
        """Press the cup on a surface, a little deeper each time, until it seals."""
        for press in _PRESSES:
            leg = Leg(approach, surface @ pose((0, 0, press)))
            self._go({**_legs(others or {}), side: leg})
            self._robot.suck(side)
            if self._wait(lambda: self._robot.has_vacuum(side), _SEAL_SECONDS):
                return
            self._robot.release(side)
        self._go({side: Leg(approach)})
        raise ArmError(f"I cannot get hold of {thing}")

    def _let_go(self) -> None:
        side = self._holding().side
        self._robot.release(side)
        if not self._wait(lambda: not self._robot.has_vacuum(side), _VENT_SECONDS):
            raise ArmError(f"my {side} cup will not let go")
        self._held = None

    def _go(self, legs: Mapping[Side, Leg]) -> None:
        self._mover.follow(self._planner.plan(self._mover.joints(), legs), self._guard)

    def _guard(self) -> None:
        if self._cancelled():
            raise ArmError("I was told to stop")
        if self._held and not self._robot.has_vacuum(self._held.side):
            self._robot.release(self._held.side)
            self._held = None
            raise DroppedError("I have dropped what I was holding")

    def _wait(self, condition: Callable[[], bool], seconds: float) -> bool:
        deadline = self._clock.now() + seconds
        while not condition() and self._clock.now() < deadline:
            self._clock.sleep_until(self._clock.now() + _POLL_SECONDS)
        return condition()

    def _holding(self) -> _Held:
        if self._held is None:
            raise DroppedError("I am holding nothing")
        return self._held

    def _spot(self, name: str) -> Spot:
        if name not in self._spots:
            raise UnknownNameError("spot", name, self._spots)
        return self._spots[name]

    def _top(self, spot: Spot, level: int) -> Array:
        """The cup on top of a piece that has `level` others under it."""
        piece = self._table.chips if spot.holds_chips else self._table.cards
        return cup_down(spot.x, spot.y, self._table.surface.z + (level + 1) * piece.thickness)


def _legs(postures: Pair) -> dict[Side, Leg]:
    return {side: Leg(angles) for side, angles in postures.items()}
