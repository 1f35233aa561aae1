"""Moving a whole layout to where the real table is."""

from __future__ import annotations

import cmath
import math
from itertools import product
from typing import Any

from msgspec.structs import astuple, replace

from baxter_poker.table.layout import Placement, Point, Point3, Spots, Surface, Table

_DIGITS = 5


def pivot(layout: Table) -> Point:
    return layout.spots.board[2]


def moved(layout: Table, placement: Placement, point: Point) -> Point:
    """Where a point of the layout comes to lie."""
    middle, shift = complex(*pivot(layout)), complex(*placement.shift[:2])
    turn = cmath.rect(1, math.radians(placement.turn))
    there = middle + shift + (complex(*point) - middle) * turn
    return round(there.real, _DIGITS), round(there.imag, _DIGITS)


def placed(layout: Table, placement: Placement) -> Table:
    """The surface stays square to Baxter, and so grows to hold all that it did."""

    def spot(place: Any) -> Any:
        if place and isinstance(place[0], tuple):
            return tuple(map(spot, place))
        return place and moved(layout, placement, place)

    surface, arms, rise = layout.surface, layout.arms, (0.0, 0.0, placement.shift[2])
    xs, ys = zip(*map(spot, product(surface.x, surface.y)))
    zone_turn, (x, y) = layout.person_zone_turn + placement.turn, spot((layout.person_zone_x, 0))
    zone_x = round(x + math.tan(math.radians(zone_turn)) * y, _DIGITS)
    # A card is read between the torso and the zone, so the two arms share any loss of room.
    drawn_back = (min(zone_x - layout.person_zone_x, 0) / 2, 0, rise[2])
    stacks = tuple(replace(stack, at=spot(stack.at)) for stack in layout.chips.stacks)
    return replace(
        layout,
        surface=Surface(surface.z + rise[2], (min(xs), max(xs)), (min(ys), max(ys))),
        person_zone_x=zone_x,
        person_zone_turn=zone_turn,
        spots=Spots(*map(spot, astuple(layout.spots))),
        chips=replace(layout.chips, stacks=stacks),
        arms=replace(
            arms,
            rest_left=_plus(arms.rest_left, placement.shift),
            rest_right=_plus(arms.rest_right, placement.shift),
            reading=replace(arms.reading, at=_plus(arms.reading.at, drawn_back)),
            handover=replace(arms.handover, at=_plus(arms.handover.at, rise)),
        ),
        calibration=Placement(),
    )


def _plus(place: Point3, shift: Point3) -> Point3:
    return place[0] + shift[0], place[1] + shift[1], place[2] + shift[2]
