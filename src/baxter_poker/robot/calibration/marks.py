"""The spots that calibration touches."""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.errors import InputError
from baxter_poker.table.layout import Point, Side, Table, other


class Mark(NamedTuple):
    number: int
    side: Side
    at: Point
    """In the layout."""


def marks(layout: Table) -> list[Mark]:
    """Three for each arm that has a gripper, around the part of the table where it works."""
    spots, card_arm = layout.spots, layout.arms.card_arm
    places = {
        card_arm: (spots.baxter_cards[1], spots.muck, spots.board[2]),
        other(card_arm): (layout.chips.stacks[0].at, spots.baxter_bet, spots.baxter_showdown[1]),
    }
    sides = [side for side in places if layout.arms.gripper(side).kind != "none"]
    touches = [(side, at) for side in sides for at in places[side]]
    return [Mark(number, side, at) for number, (side, at) in enumerate(touches, 1)]


def card_marks(layout: Table) -> list[Mark]:
    """For each cup, one of its own marks that is a card's spot."""
    places = (layout.spots.baxter_cards[1], layout.spots.baxter_showdown[1])
    return [
        mark
        for mark in marks(layout)
        if mark.at in places and layout.arms.gripper(mark.side).kind == "suction"
    ]


def verify_touchable(layout: Table) -> None:
    if not marks(layout):
        raise InputError(
            "neither arm has a gripper to touch the marks with; place the table with a tape measure"
        )
