"""Where each simulated person sits, and keeps their things."""

from __future__ import annotations

from typing import NamedTuple

from baxter_poker.interfaces.seats import LONE_PERSON, Seat, people_seats
from baxter_poker.table.layout import Point, Table

_HALF_A_HAND = 0.05
_BETWEEN_BETS = 0.045


class Place(NamedTuple):
    seat: Seat
    y: float
    """Of the shoulder that they reach from."""
    cards: Point
    chips: Point
    case: Point
    """Of spare chips."""
    bet: Point
    """Of a bet that is stacked, because Baxter does not read it."""
    across: tuple[float, float]
    """The y at which their hand may stray over the line."""


def places(table: Table, people: int = 1) -> dict[str, Place]:
    """By the names of the seats."""
    x, bet = min(table.person_zone_x + 0.1, table.surface.x[1] - 0.05), table.spots.person_bet
    if people == 1:
        alone = Place(LONE_PERSON, 0.15, (x, 0), (x, -0.22), (x, 0.22), bet, (-0.45, 0.45))
        return {LONE_PERSON.name: alone}
    seated, case = {}, (x, table.surface.y[0] + 0.06)
    for n, (seat, (right, left)) in enumerate(zip(people_seats(people), table.zones(people))):
        y, across = (right + left) / 2, (right + _HALF_A_HAND, left - _HALF_A_HAND)
        beside = (bet[0], bet[1] + _BETWEEN_BETS * ((people - 1) / 2 - n))
        seated[seat.name] = Place(seat, y, (x, y + 0.09), (x, y - 0.07), case, beside, across)
    return seated
