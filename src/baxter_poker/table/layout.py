"""The contents of a table file. Lengths are metres in Baxter's `base` frame."""

import math
from typing import Any, Dict, Literal, Optional, Tuple

from msgspec import Struct

from baxter_poker.table.spots import PEOPLES_ROWS, Area, Spot

Side = Literal["left", "right"]
SIDES: Tuple[Side, Side] = ("left", "right")

Point = Tuple[float, float]
Point3 = Tuple[float, float, float]

BASE_HEIGHT = 0.92
"""Of the `base` frame above the floor, on Rethink's pedestal."""

UNWATCHED_END = 0.1
"""Of the line, on each side. The hand watch leaves it out, in case the table has been pushed."""

_BETWEEN_PILES = 0.014
_WIDEST_ZONE = 1.2  # from any further out, the betting spot is beyond a person's reach
_BETS = (Area.BAXTER_BET, Area.PERSON_BET)


def other(side: Side) -> Side:
    return "right" if side == "left" else "left"


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A mapping in the file."""


class Surface(Section, frozen=True):
    z: float
    x: Tuple[float, float]
    y: Tuple[float, float]


class Spots(Section, frozen=True, omit_defaults=True):
    deck: Point
    burn: Point
    muck: Point
    board: Tuple[Point, Point, Point, Point, Point]
    baxter_cards: Tuple[Point, Point]
    baxter_showdown: Tuple[Point, Point]
    person_showdown: Tuple[Point, Point]
    baxter_bet: Point
    person_bet: Point
    pot: Point
    bank: Point
    check: Point
    person2_showdown: Optional[Tuple[Point, Point]] = None
    person3_showdown: Optional[Tuple[Point, Point]] = None


class Money(Section, frozen=True):
    small_blind: int
    big_blind: int
    buy_in: int


class CardSize(Section, frozen=True):
    width: float
    length: float
    thickness: float

    @property
    def radius(self) -> float:
        """From its middle to a corner."""
        return math.hypot(self.width, self.length) / 2


class ChipStack(Section, frozen=True):
    colour: str
    value: int
    at: Point


class Chips(Section, frozen=True):
    diameter: float
    thickness: float
    tallest_stack: int
    stacks: Tuple[ChipStack, ...]

    @property
    def values(self) -> Tuple[int, ...]:
        return tuple(stack.value for stack in self.stacks)

    @property
    def smallest(self) -> int:
        """Every amount in the game is a multiple of this."""
        return self.stacks[0].value

    def value_of(self, colour: str) -> int:
        """0 for one that is not of this set."""
        return next((stack.value for stack in self.stacks if stack.colour == colour), 0)


class Hold(Section, frozen=True):
    """A place in the air for a lifted card, and the way that its face points."""

    at: Point3
    facing: Point3


class Gripper(Section, frozen=True):
    kind: Literal["suction", "electric", "none"]
    length: float


class Arms(Section, frozen=True):
    card_arm: Side
    left: Gripper
    right: Gripper
    cup_diameter: float
    tip_speed: float
    rest_left: Point3
    rest_right: Point3
    reading: Hold
    handover: Hold
    lag: float = 0.4
    """Version 1 had to give this. Each joint's own is now in `Table.robot`."""

    def gripper(self, side: Side) -> Gripper:
        return self.left if side == "left" else self.right

    @property
    def chip_arm(self) -> Side:
        return other(self.card_arm)

    @property
    def lifts_cards(self) -> bool:
        return self.gripper(self.card_arm).kind == "suction"

    @property
    def moves_chips(self) -> bool:
        return self.lifts_cards and self.gripper(self.chip_arm).kind != "none"

    @property
    def turns_cards(self) -> bool:
        return self.left.kind == self.right.kind == "suction"


class Placement(Section, frozen=True):
    """How the real table lies against its layout."""

    shift: Point3 = (0.0, 0.0, 0.0)
    turn: float = 0.0
    """Degrees anticlockwise from above, about the middle of the board, made before the shift."""


class CameraCorrection(Section, frozen=True):
    """How a hand camera differs from what the robot reports, in the camera's own frame."""

    shift: Point3 = (0.0, 0.0, 0.0)
    turn: Point3 = (0.0, 0.0, 0.0)
    """A rotation vector, in degrees."""
    zoom: float = 1.0
    """The true focal length over the reported one."""
    centre: Point = (0.0, 0.0)
    """From the reported centre to the true one, in focal lengths, so for any size of picture."""


class MeasuredArm(Section, frozen=True):
    """What is known of one arm of this robot. The defaults suit any Baxter."""

    lags: Tuple[float, ...] = ()
    """Each joint's T in `B q'' + T q' + q = command`, in seconds. Empty when not measured."""
    inertias: Tuple[float, ...] = ()
    """Each joint's B, in seconds squared."""
    camera: Optional[CameraCorrection] = None
    vacuum_threshold: float = 6.5
    """In percent. An open cup reads up to 5, and a seal on a card 8 or more."""
    blow_off: float = 0.05
    """In seconds. A longer puff than 0.1 moves the card."""


class MeasuredRobot(Section, frozen=True):
    left: MeasuredArm = MeasuredArm()
    right: MeasuredArm = MeasuredArm()

    def arm(self, side: Side) -> MeasuredArm:
        return self.left if side == "left" else self.right


class Footprint(Struct, frozen=True):
    """Where a spot lies, and what lies on it. Cards lie with their long side along x."""

    x: float
    y: float
    holds_chips: bool


class Table(Section, frozen=True):
    version: int
    surface: Surface
    person_zone_x: float
    spots: Spots
    stakes: Money
    cards: CardSize
    chips: Chips
    arms: Arms
    calibration: Placement = Placement()
    """Still to be applied. It is zero in a table that comes from `load_table` or `placed`."""
    robot: MeasuredRobot = MeasuredRobot()
    """What the game believes of the robot. A simulator has its own truth, and never reads this."""
    person_zone_turn: float = 0.0
    """Degrees anticlockwise by which the zone's edge is turned, about its point at y = 0."""

    @property
    def peoples_rows(self) -> Tuple[Spot, ...]:
        """One for each person that it has a seat for."""
        return tuple(row for row in PEOPLES_ROWS if getattr(self.spots, row))

    @property
    def most_players(self) -> int:
        return len(self.peoples_rows) + 1

    def zones(self, people: int) -> Tuple[Tuple[float, float], ...]:
        """The least and the greatest y of each one's share of the zone, from Baxter's left."""
        right, left = self.surface.y
        width = min(left - right - 2 * UNWATCHED_END, _WIDEST_ZONE) / people
        edges = [(left + right) / 2 + (people / 2 - n) * width for n in range(people + 1)]
        return tuple(zip(edges[1:], edges))

    def line_x(self, y: Any) -> Any:
        """Where the person's zone begins, at one y or at an array of them."""
        return self.person_zone_x - math.tan(math.radians(self.person_zone_turn)) * y

    def named_spots(self) -> Dict[Spot, Footprint]:
        """Every spot for a piece, under names such as `muck`, `board.0` and `stack.red`."""
        named = {Area.STACK.at(s.colour): Footprint(*s.at, True) for s in self.chips.stacks}
        for name in map(Spot, Spots.__struct_fields__):
            if (place := getattr(self.spots, name)) is None:
                continue
            if isinstance(place[0], tuple):
                named.update(zip(name.first(len(place)), self.row(name)))
            elif name in (Area.POT, Area.BANK):
                piles = zip(self.chips.stacks, self.piles(place))
                named.update({name.at(s.colour): Footprint(*at, True) for s, at in piles})
            elif name != Area.CHECK:
                named[name] = Footprint(place[0], place[1], name in _BETS)
        return named

    def marked_spots(self) -> Dict[Spot, Footprint]:
        """Every spot that is marked on the cloth: those for pieces, and `check`."""
        return {**self.named_spots(), Area.CHECK: Footprint(*self.spots.check, True)}

    def piles(self, middle: Point) -> Tuple[Point, ...]:
        """A place for each colour, in two rows about `middle`."""
        pitch, colours = self.chips.diameter + _BETWEEN_PILES, len(self.chips.stacks)
        last_column = (colours - 1) // 2
        return tuple(
            (middle[0] + pitch * (n % 2 - 0.5), middle[1] + pitch * (n // 2 - last_column / 2))
            for n in range(colours)
        )

    def row(self, name: Spot) -> Tuple[Footprint, ...]:
        """The spots of `board`, `baxter_cards` or a showdown, in order."""
        return tuple(Footprint(x, y, False) for x, y in getattr(self.spots, name))
