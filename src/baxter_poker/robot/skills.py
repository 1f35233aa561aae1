"""Picking, placing, turning over and aiming, with every grip checked by the gripper's sensor.

No goal rests on a memory of an earlier one. What is held is read from the grippers, so that a goal
can be asked again, even of a new process, and never moves a piece twice.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import astuple
from typing import Callable

import numpy as np

from baxter_poker.errors import UnknownNameError
from baxter_poker.geometry.camera_error import corrections
from baxter_poker.geometry.kinematics import Pair
from baxter_poker.geometry.poses import Array, inverse, pose, shifted
from baxter_poker.interfaces.goals import Aim, DroppedError, Goal, Skill, Vector
from baxter_poker.interfaces.robot import ArmError, Clock, Robot
from baxter_poker.robot.control.motion import Mover, OnPlan
from baxter_poker.robot.grips import Grips, SlippedError
from baxter_poker.robot.planning.planner import Destination, to_postures
from baxter_poker.robot.planning.postures import (
    FURTHEST_LOOK,
    HANDOVER_GAP,
    UnreachableError,
    cup_down,
    verified_postures,
)
from baxter_poker.robot.safety.supervisor import Supervisor
from baxter_poker.table.layout import Footprint, Side, Table, other
from baxter_poker.table.spots import Area, Spot

_RELEASE_HEIGHT, _RELEASE_CARE = 0.0015, 0.006  # an arm may be 5 mm lower than it knows
_DISCARDS, _DISCARD_HEIGHT = (Area.MUCK, Area.BURN), 0.01  # these need not lie neatly
_AT_THE_SPOT = 0.012
_REGRIPS = 2
_SECOND_ARMS_ERROR = 0.005  # in a handover, the errors of both arms add up
_FALLS_FLAT = math.cos(math.radians(12))


class Skills:
    """Baxter's hands. One piece is held at a time."""

    def __init__(
        self,
        robot: Robot,
        clock: Clock,
        table: Table,
        supervisor: Supervisor,
        on_plan: OnPlan = bool,
    ) -> None:
        self._robot = robot
        self._table = table
        self._spots = table.named_spots()
        self._postures = verified_postures(robot.description(), table)
        self._mover = Mover(robot, clock, self._postures, supervisor, on_plan)
        self._grips = Grips(robot, clock, self._postures, self._mover)
        self._ahead: Pair = {}

    def perform(self, goal: Goal, cancelled: Callable[[], bool] = bool, tempo: float = 1.0) -> Aim:
        """Do it, waiting out any stop on the way, or raise `ArmError` with the arms still."""
        skills: dict[Skill, Callable[[Goal], Aim | None]] = {
            Skill.PICK: self._pick,
            Skill.PLACE: self._place,
            Skill.TURN_OVER: self._turn_over,
            Skill.AIM: self._aim,
            Skill.HOVER: self._hover,
            Skill.FEEL: self._feel,
            Skill.REST: self._rest,
            Skill.STAND_BACK: self._stand_back,
            Skill.READY: self._ready,
        }
        if goal.skill not in (Skill.HOVER, Skill.PLACE):
            self._ahead = {}
        self._grips.cancelled, self._mover.tempo = cancelled, tempo
        for _ in range(1 + _REGRIPS):
            try:
                return skills[goal.skill](goal) or Aim()
            except UnreachableError as error:
                raise ArmError(str(error)) from None
            except SlippedError as slip:
                self._pick_up_again(slip.side, goal)
        raise DroppedError("I keep dropping this card")

    def _hover(self, goal: Goal) -> Aim:
        side, top = self._piece(goal)
        turned = top @ pose(rpy=(0, 0, goal.look * math.pi / 2))
        above = self._postures.above(side, turned, goal.spot)
        self._go(goal, side, Destination(above))
        return self._aimed(side, [top])

    def _pick(self, goal: Goal) -> None:
        side, top = self._piece(goal)
        if self._robot.holding(side):
            return
        above = self._postures.above(side, top, goal.spot)
        miss = (self._postures.arms[side].camera(above)[:3, :3] @ astuple(goal.miss)) * (1, 1, 0)
        tries = [shifted(top, way) for way in corrections(miss, self._table.robot.arm(side))]
        thing = "a chip" if self._spot(goal.spot).holds_chips else "a card"
        self._grips.take(side, above, thing, *tries)

    def _place(self, goal: Goal) -> None:
        spot = self._spot(goal.spot)
        is_discard = goal.spot in _DISCARDS
        height = _DISCARD_HEIGHT if is_discard else _RELEASE_HEIGHT
        contact = shifted(self._piece(goal)[1], (0, 0, height))
        if self._grips.holder() is None and self._a_tip_is_at(contact):
            return
        side = self._holder()
        if side == self._postures.chip_arm and not spot.holds_chips:
            contact = contact @ pose(rpy=(0, 0, -self._twist_after_handover()))
        above = self._postures.above(side, contact, goal.spot)
        care = 0 if is_discard else _RELEASE_CARE
        self._go(goal, side, Destination(above, contact, care=care, glides=True), carrier=side)
        self._grips.let_go(side)

    def _feel(self, goal: Goal) -> Aim:
        side, top = self._piece(goal)
        return Aim(rise=self._grips.feel(side, self._postures.above(side, top, goal.spot), top))

    def _ready(self, goal: Goal) -> None:
        if goal.spot == Area.HELD:
            reader = self._postures.chip_arm
            self._ahead = {reader: self._postures.reading(FURTHEST_LOOK)[reader]}
        else:
            side, top = self._piece(goal)
            self._ahead = {side: self._postures.above(side, top, goal.spot)}

    def _go(self, goal: Goal, side: Side, to: Destination, carrier: Side | None = None) -> None:
        """With the idle arm on its way meanwhile to wherever it is wanted next."""
        ahead, self._ahead = self._ahead, {}
        parked = {other(side): Destination(self._postures.rest[other(side)])} if goal.park else {}
        self._grips.go({side: to, **parked}, carrier, ahead)

    def _turn_over(self, _: Goal) -> None:
        """Pass the card to the other cup, which takes it by its face."""
        giver, taker = self._postures.card_arm, self._postures.chip_arm
        postures, giving, waiting = self._handover()
        if not self._robot.holding(taker):
            self._grips.go(to_postures(postures), self._holder())
        card, back = waiting @ pose((0, 0, HANDOVER_GAP)), pose((0, 0, -HANDOVER_GAP / 2))
        with self._grips.hands_close():
            if not self._robot.holding(taker):
                # After an earlier try, avoidance may have pushed the card a little aside.
                found = self._tip(giver) @ inverse(giving) @ card
                further = found @ pose((0, 0, _SECOND_ARMS_ERROR))
                self._grips.take(taker, postures[taker], "the card", found, further, further)
            self._grips.let_go(giver)
            ends = {giver: giving @ back, taker: card @ back}
            apart = {side: Destination(contact=end, care=0) for side, end in ends.items()}
            self._grips.go(apart, taker)

    def _aim(self, goal: Goal) -> Aim:
        card_arm, reader = self._postures.card_arm, self._postures.chip_arm
        if goal.spot == Area.HELD:
            self._grips.go(to_postures(self._postures.reading(goal.look)), self._holder())
            return self._aimed(reader, [self._tip(card_arm)])
        if goal.spot == Area.PRESENTED:
            place, angles = self._postures.presented()
            self._grips.go(to_postures({**self._postures.rest, reader: angles}))
            return self._aimed(reader, [pose(place)])
        self._spot(Spot(goal.spot).at(0))
        viewing = self._postures.viewing(goal.spot, goal.look)
        self._grips.go(to_postures({**self._postures.rest, **viewing}))
        [viewer] = viewing
        return self._aimed(viewer, [self._top(spot, 0) for spot in self._table.row(goal.spot)])

    def _rest(self, _: Goal) -> None:
        self._leave_for(self._postures.rest)

    def _stand_back(self, goal: Goal) -> Aim | None:
        """It rests, and aims at nothing, if the board cannot be read from out of reach."""
        side, lookout = self._postures.chip_arm, self._postures.lookout
        if lookout is None:
            self._rest(goal)
            return None
        self._leave_for({**self._postures.rest, side: lookout})
        return self._aimed(side, [self._top(spot, 0) for spot in self._table.row(Area.BOARD)])

    def _leave_for(self, postures: Pair) -> None:
        while side := self._grips.holder():
            self._grips.let_go(side)
        self._grips.go(to_postures(postures))

    def _pick_up_again(self, side: Side, goal: Goal) -> None:
        """A card that slipped from a cup pointing down lies under it, the same way up."""
        tip = self._tip(side)
        is_chip = goal.spot in self._spots and self._spots[goal.spot].holds_chips
        if not is_chip and -tip[2, 2] > _FALLS_FLAT:
            top = cup_down(tip[0, 3], tip[1, 3], self._table.surface.z)
            top = top @ pose(rpy=(0, 0, math.atan2(tip[1, 0], -tip[0, 0])))
            with suppress(ArmError, UnreachableError):
                self._grips.take(side, self._postures.above(side, top, "the card"), "the card", top)
                return
        raise DroppedError(f"I have dropped a {'chip' if is_chip else 'card'}")

    def _aimed(self, side: Side, targets: list[Array]) -> Aim:
        to_camera = inverse(self._postures.arms[side].camera(self._mover.angles(side)))
        return Aim(side, tuple(Vector(*(to_camera @ at)[:3, 3].tolist()) for at in targets))

    def _handover(self) -> tuple[dict[Side, Array], Array, Array]:
        """Both postures, and the poses of the giving cup and of the waiting one."""
        postures, arms = self._postures.handover(), self._postures.arms
        giver, taker = self._postures.card_arm, self._postures.chip_arm
        return postures, arms[giver].tip(postures[giver]), arms[taker].tip(postures[taker])

    def _twist_after_handover(self) -> float:
        _, giving, waiting = self._handover()
        card_on_cup = inverse(waiting) @ giving
        # A card lies the same either way round, so take the smaller turn of the wrist.
        return math.remainder(math.atan2(card_on_cup[1, 0], card_on_cup[0, 0]), math.pi)

    def _holder(self) -> Side:
        if (side := self._grips.holder()) is None:
            raise DroppedError("I have dropped what I was holding")
        return side

    def _tip(self, side: Side) -> Array:
        return self._postures.arms[side].tip(self._mover.angles(side))

    def _a_tip_is_at(self, place: Array) -> bool:
        gaps = (self._tip(side)[:3, 3] - place[:3, 3] for side in self._postures.arms)
        return any(np.linalg.norm(gap) < _AT_THE_SPOT for gap in gaps)

    def _piece(self, goal: Goal) -> tuple[Side, Array]:
        """The arm that picks from a spot, and its tip's pose on the piece."""
        spot = self._spot(goal.spot)
        side = self._postures.chip_arm if spot.holds_chips else self._postures.card_arm
        return side, shifted(self._top(spot, goal.level), astuple(goal.offset))

    def _spot(self, name: Spot) -> Footprint:
        if name not in self._spots:
            raise UnknownNameError("spot", name, self._spots)
        return self._spots[name]

    def _top(self, spot: Footprint, level: int) -> Array:
        """The tip on top of a piece that has `level` others under it."""
        piece = self._table.chips if spot.holds_chips else self._table.cards
        return cup_down(spot.x, spot.y, self._table.surface.z + (level + 1) * piece.thickness)
