"""The joint angles for each place in the table file, solved for this robot."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache, partial
from typing import Hashable

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.geometry.clearance import HANDS_APART, Clearance, in_reach
from baxter_poker.geometry.kinematics import Match, Pair, measured_arms, mirrored, untucked
from baxter_poker.geometry.poses import (
    Array,
    inverse,
    pointing,
    pose,
    rotation_matrix,
    shifted,
    unit,
)
from baxter_poker.interfaces.goals import VIEWS
from baxter_poker.robot.planning.skyline import Skyline
from baxter_poker.table.checks import file_key
from baxter_poker.table.layout import SIDES, Footprint, Point3, Side, Table, other
from baxter_poker.table.spots import Area, Spot

HANDOVER_GAP = 0.11
"""Between the card and the other cup, before that closes in: enough for the robot's avoidance."""

_READING_DISTANCES = (0.19, 0.22, 0.18)
FURTHEST_LOOK = 1
"""From which the reading arm leaves room for the other to bring its card."""
_VIEW_OFFSETS = ((-0.012, 0, 0.18), (-0.025, 0.02, 0.20), (-0.007, -0.02, 0.17))
"""Of the camera from a row. From further back its own cup would hide the edge of a card."""
_SHORT_OF_ROW = 0.035  # of its middle, on the way from rest; the whole row is in view by then
_STEPS_BACK = np.arange(0.04, 0.125, 0.005)  # from the board; any further is too far to read it
_LOOKING_OUT = np.array([0.6, -0.45, 0.65, 2.25, 0.7, -0.6, 2.45])
"""The right arm, with its wrist bent the way that is a short turn from the stacks."""
_USUAL_LENGTH = 0.08  # of a gripper; a longer one keeps its camera back, and to one side
_WATCHED_BEFORE_ZONE = 0.04
_WRIST_BEFORE_ZONE = 0.14
_AT_REST = 0.05  # rad
_RAISINGS = np.arange(14)[:, None] * np.array([-0.01, 0, 0.03])
_SPARE = 0.01
_RESTARTS = 40


class UnreachableError(InputError):
    """The table file asks for a place that an arm cannot safely get to."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}; {remedy}")
        self.cause, self.remedy = cause, remedy


def cup_down(x: float, y: float, z: float) -> Array:
    return pose((x, y, z), (0, math.pi, 0))


def _tilted(place: Point3, towards: Point3) -> Array:
    tilted, direction = cup_down(*place), unit(np.subtract(towards, place))
    axis = np.cross(tilted[:3, 2], direction)
    tilted[:3, :3] = rotation_matrix(unit(axis) * math.acos(-direction[2])) @ tilted[:3, :3]
    return tilted


class Postures:
    """Each posture is solved from the resting one, so the arms keep their elbows out."""

    def __init__(self, urdf: str, table: Table) -> None:
        self.table = table
        self.arms = measured_arms(urdf, table)
        self.card_arm: Side = table.arms.card_arm
        self.chip_arm = other(self.card_arm)
        self.skyline = Skyline(table)
        self.travel_z = self.skyline.travel_z
        self._clearance = Clearance(self.arms, table, hands_apart=HANDS_APART)
        self._solved: dict[Hashable, Array] = {}
        self._besides: dict[bytes, Array | None] = {}
        self._seeds: Pair = {side: untucked(side) for side in SIDES}
        self.rest: Pair = {}
        """Out of the person's way, with each camera on the edge of the person's zone."""
        for side, place in zip(SIDES, (table.arms.rest_left, table.arms.rest_right)):
            self._seeds[side] = self._solve(side, cup_down(*place), f"arms.rest_{side}")
            self.rest[side] = self._solve(side, self._watching(place), f"arms.rest_{side}")

    def verify(self) -> None:
        arms = self.table.arms
        self._verify_reach(self.card_arm, [Area.BAXTER_CARDS, Area.MUCK] * arms.lifts_cards)
        self._verify_reach(self.chip_arm, [Area.STACK, Area.BAXTER_BET] * arms.moves_chips)
        self._verify_reach(self.chip_arm, [Area.BAXTER_SHOWDOWN] * arms.turns_cards)
        for look in range(VIEWS):
            self.reading(look)
            for row in (Area.BOARD, *self.table.peoples_rows):
                self.viewing(row, look)
        if arms.turns_cards:
            self.handover()
        if what := self._clearance.obstacle(self.rest):
            raise UnreachableError(
                f"at arms.rest_left and rest_right an arm meets {what}", "move one"
            )

    def verify_dealing(self) -> None:
        if not self.table.arms.turns_cards:
            raise UnreachableError(
                "Baxter needs a suction cup on each arm to deal", "let the person deal"
            )
        cards = [Area.DECK, Area.BURN, Area.BOARD, *self.table.peoples_rows, Area.BAXTER_SHOWDOWN]
        self._verify_reach(self.card_arm, cards)
        self._verify_reach(self.chip_arm, [Area.BOARD, Area.PERSON_BET, Area.POT, Area.BANK])

    def reaches(self, side: Side, x: float, y: float) -> bool:
        """Whether an arm can work at a place with room to spare, for a robot that differs."""
        shoulder = self.arms[side].frames(self.rest[side])[1, :2, 3]
        x, y = (x, y) + _SPARE * unit((x, y) - shoulder)
        tips = (cup_down(x, y, z) for z in (self.table.surface.z, self.travel_z))
        found = (self.arms[side].solve(tip, self._seeds[side]) for tip in tips)
        return all(a is not None and not self._clearance.obstacle({side: a}) for a in found)

    def rests(self, side: Side, angles: Array) -> bool:
        return bool(np.abs(angles - self.rest[side]).max() < _AT_REST)

    def above(self, side: Side, contact: Array, key: str) -> Array:
        """At travelling height over a pose on the table."""
        return self._solve(side, shifted(contact, (0, 0, self.travel_z - contact[2, 3])), key)

    def viewing(self, row: Spot, look: int) -> Pair:
        """A camera over a row of cards. The chip arm reads the board, since it has to bet next."""
        side = self.chip_arm if row == Area.BOARD else self.card_arm
        spots: tuple[Footprint, ...] = self.table.row(row)
        x, y = np.mean([(spot.x, spot.y) for spot in spots], axis=0)
        y += np.clip(self.arms[side].tip(self.rest[side])[1, 3] - y, -_SHORT_OF_ROW, _SHORT_OF_ROW)
        tip = shifted(cup_down(x, y, self.table.surface.z), _VIEW_OFFSETS[look % VIEWS])
        tip = shifted(tip, (0, 0, self.table.arms.gripper(side).length - _USUAL_LENGTH))
        tip = shifted(tip, -tip[:3, :3] @ self.arms[side].camera_on_tip[:3, 3])
        tip[0, 3] = min(tip[0, 3], self.table.line_x(tip[1, 3]) - _WRIST_BEFORE_ZONE)
        return {side: self._solve(side, tip, f"spots.{row}")}

    @cached_property
    def lookout(self) -> Array | None:
        """The chip arm, drawn back from its view of the board until it is out of reach.

        Its hand is turned about, so that the camera is nearer to the cards than the cup is.
        """
        side, arm = self.chip_arm, self.arms[self.chip_arm]
        seed = _LOOKING_OUT if side == "right" else mirrored(_LOOKING_OUT)
        camera = arm.camera(self.viewing(Area.BOARD, 0)[side])[:3, 3]
        x = float(np.mean([spot.x for spot in self.table.row(Area.BOARD)]))
        for back in _STEPS_BACK:
            tip = _tilted((x - back, *camera[1:]), (x, camera[1], self.table.surface.z))
            tip = tip @ pose(rpy=(0, 0, math.pi)) @ pose(-arm.camera_on_tip[:3, 3])
            angles = arm.solve(tip, seed)
            if angles is not None and not self._in_reach(side, angles):
                return None if self._clearance.obstacle({**self.rest, side: angles}) else angles
        return None

    def reading(self, look: int) -> Pair:
        """The card arm holds a card up, and the other arm's camera faces it."""
        return self._facing("reading", self._reader(look), both_work=True)[1]

    def presented(self) -> tuple[Array, Array]:
        """Where the person holds a card up, and the chip arm's angles to read it."""
        place, pair = self._facing("reading", self._reader(1), both_work=False)
        return place, pair[self.chip_arm]

    def handover(self) -> Pair:
        """The card arm holds a card out, and the other cup waits short of its face."""
        return self._facing("handover", (HANDOVER_GAP, np.eye(4)), both_work=True)[1]

    def _reader(self, look: int) -> tuple[float, Array]:
        longer = self.table.arms.gripper(self.chip_arm).length - _USUAL_LENGTH
        to_tip = pose((0, -longer / 2, 0)) @ inverse(self.arms[self.chip_arm].camera_on_tip)
        return _READING_DISTANCES[look % VIEWS] + longer / 2, to_tip

    def _facing(self, name: str, tool: tuple[float, Array], both_work: bool) -> tuple[Array, Pair]:
        """The card's place and both postures. `tool` is its distance, and the way from it to a tip.

        Neither arm can watch while both work, so the hold is raised out of the person's reach.
        """
        hold, key, (distance, to_tip) = getattr(self.table.arms, name), f"arms.{name}", tool
        facing = unit(hold.facing)
        for place in hold.at + _RAISINGS:
            holder = self._solve(self.card_arm, pointing(place, facing), key, any_roll=True)
            if both_work and self._in_reach(self.card_arm, holder):
                continue
            beside = self._beside(holder, pointing(place + distance * facing, -facing), to_tip)
            if beside is not None and not (both_work and self._in_reach(self.chip_arm, beside)):
                return place, {self.card_arm: holder, self.chip_arm: beside}
        raise UnreachableError(f"the {self.chip_arm} arm cannot reach {key}", "move it or turn it")

    def _in_reach(self, side: Side, angles: Array) -> bool:
        return bool(in_reach(self.arms[side], angles, self.table, _SPARE))

    def _verify_reach(self, side: Side, rows: list[Spot]) -> None:
        for name, spot in self.table.named_spots().items():
            if name.area in rows:
                key = file_key(name, self.table)
                self.above(side, cup_down(spot.x, spot.y, 0), key)
                self._solve(side, cup_down(spot.x, spot.y, self.table.surface.z), key)

    def _watching(self, place: Point3) -> Array:
        """The tip at `place`, tilted until the camera faces the middle of the person's edge."""
        table = self.table
        middle = (table.person_zone_x - _WATCHED_BEFORE_ZONE, place[1] / 4, table.surface.z)
        return _tilted(place, middle)

    def _beside(self, holder: Array, tool: Array, to_tip: Array) -> Array | None:
        """The chip arm, with the tool at the least awkward roll that it can get to from rest."""
        side, arm = self.chip_arm, self.arms[self.chip_arm]
        memo = (tool @ to_tip).tobytes()
        if memo not in self._besides:
            rolls = np.linspace(0, 2 * math.pi, 12, endpoint=False)
            tips = (tool @ pose(rpy=(0, 0, roll)) @ to_tip for roll in rolls)
            seeds = (self._seeds[side], mirrored(holder))
            found = (arm.solve(tip, seed) for tip in tips for seed in seeds)
            clear = [
                angles
                for angles in found
                if angles is not None
                and not self._clearance.obstacle({self.card_arm: holder, side: angles})
                and not self._clearance.obstacle({side: np.linspace(self.rest[side], angles)})
            ]
            self._besides[memo] = min(clear, key=partial(self._awkwardness, side), default=None)
        return self._besides[memo]

    def _awkwardness(self, side: Side, angles: Array) -> float:
        """Roughly the seconds from rest: the slowest joint's, and more to creep up to a limit."""
        arm = self.arms[side]
        room = np.minimum(angles - arm.lower, arm.upper - angles).min()
        return float(np.abs((angles - self.rest[side]) / arm.top_speed).max() + 0.03 / room)

    def _solve(self, side: Side, target: Array, key: str, any_roll: bool = False) -> Array:
        memo = (side, target.round(5).tobytes(), any_roll)
        if memo not in self._solved:
            match = Match.DIRECTION if any_roll else Match.POSE
            self._solved[memo] = self._search(side, target, match, key)
        return self._solved[memo]

    def _search(self, side: Side, target: Array, match: Match, key: str) -> Array:
        nudges = np.random.default_rng(0).normal(size=(_RESTARTS, 7))
        blocked_by = ""
        for spread, nudge in zip(np.linspace(0, 0.6, _RESTARTS), nudges):
            angles = self.arms[side].solve(target, self._seeds[side] + spread * nudge, match)
            if angles is not None:
                blocked_by = self._clearance.obstacle({side: angles})
                if not blocked_by:
                    return angles
        where = f"{key} at ({target[0, 3]:.2f}, {target[1, 3]:.2f})"
        if blocked_by:
            raise UnreachableError(f"{where} takes the {side} arm too near {blocked_by}", "move it")
        raise UnreachableError(f"the {side} arm cannot reach {where}", "move it closer to that arm")


@lru_cache(maxsize=4)
def verified_postures(urdf: str, table: Table) -> Postures:
    """Raises `UnreachableError` now for any place that the game would fail to reach later."""
    postures = Postures(urdf, table)
    postures.verify()
    return postures
