"""Fitting the shipped layout to another table and other chips."""

from __future__ import annotations

import math
from itertools import product
from typing import Any, Callable, NamedTuple, Sequence

from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.table.layout import SIDES, UNWATCHED_END, Point, Side, Spots, Table
from baxter_poker.table.spots import Area, Spot

Reaches = Callable[[Side, float, float], bool]

_GAP = 0.0135
_TRAY = (0.055, 0.1)
"""Half the depth and width that is kept clear about the person's bet, where chips lie loose."""
_TRAY_CORNERS = (0.025, 0.05)
_PALM = 0.05  # half the width of a hand
_STEP, _HAIR = 0.01, 0.0002
_WAYS = sorted(product(range(-30, 16), range(-35, 36)), key=lambda way: math.hypot(*way))
"""In steps, nearest first."""
_NUDGES = [way for way in _WAYS if math.hypot(*way) <= 6]
_SIDEWAYS = [way for way in _WAYS if not way[0]]


class NoRoomError(InputError):
    """No place on the table suits a spot."""


class _Box(NamedTuple):
    near: float
    far: float
    right: float
    left: float

    def moved(self, dx: float, dy: float) -> _Box:
        return _Box(self.near + dx, self.far + dx, self.right + dy, self.left + dy)

    def crowds(self, rival: _Box) -> bool:
        apart_in_x = max(self.near - rival.far, rival.near - self.far)
        return max(apart_in_x, self.right - rival.left, rival.right - self.left) < _GAP


def arranged(wanted: Table, reaches: Reaches) -> Table:
    """Each spot as near to where it is `wanted` as there is room, and an arm that reaches it.

    Those with least freedom choose first.
    """
    floor, spots = _Floor(wanted, reaches), wanted.spots
    cards, chips = [wanted.arms.card_arm], [wanted.arms.chip_arm]
    places: dict[str, Any] = {}
    for row in (Area.BAXTER_SHOWDOWN, Area.BOARD):
        places[row] = floor.cards(row, getattr(spots, row), SIDES)
    places[Area.BAXTER_CARDS] = floor.cards(Area.BAXTER_CARDS, spots.baxter_cards, cards)
    places.update(floor.seats(cards))
    places[Area.PERSON_BET] = floor.tray(spots.person_bet, chips)
    for spot in (Area.MUCK, Area.DECK, Area.BURN):
        [places[spot]] = floor.cards(spot, [getattr(spots, spot)], cards)
    places[Area.CHECK] = floor.palm(spots.check)
    places[Area.POT] = floor.piles(Area.POT, spots.pot, chips)
    stacked = floor.chips(Area.STACK, [stack.at for stack in wanted.chips.stacks], chips)
    places[Area.BANK] = floor.piles(Area.BANK, spots.bank, chips)
    [places[Area.BAXTER_BET]] = floor.chips(Area.BAXTER_BET, [spots.baxter_bet], chips)
    stacks = tuple(replace(stack, at=at) for stack, at in zip(wanted.chips.stacks, stacked))
    return replace(wanted, spots=Spots(**places), chips=replace(wanted.chips, stacks=stacks))


class _Floor:
    """The part of the table before the line, and what has been put on it."""

    def __init__(self, table: Table, reaches: Reaches) -> None:
        self._table, self._reaches = table, reaches
        self._radius = table.chips.diameter / 2
        self._taken: list[_Box] = []

    def cards(self, name: Spot, row: Sequence[Point], arms: Sequence[Side]) -> tuple[Point, ...]:
        box = _around(row, self._table.cards.length / 2, self._table.cards.width / 2)
        way = self._claim(name, box, row, arms, _NUDGES if len(row) > 1 else _WAYS)
        return tuple(_plus(place, way) for place in row)

    def seats(self, arms: Sequence[Side]) -> dict[str, tuple[Point, ...]]:
        """The people's rows move as one, which keeps their order and the gaps between."""
        rows = {name: getattr(self._table.spots, name) for name in self._table.peoples_rows}
        if len(rows) == 1:
            return {name: self.cards(name, row, arms) for name, row in rows.items()}
        places, cards = sum(rows.values(), ()), self._table.cards
        box = _around(places, cards.length / 2, cards.width / 2)
        # Nobody should have to reach for their cards past the end of the watched line.
        box = box._replace(left=box.left + UNWATCHED_END - _GAP)
        try:
            way = self._claim(Area.PERSON_SHOWDOWN, box, places, arms, _NUDGES)
        except NoRoomError:
            cause = f"the arms cannot reach {len(rows)} seats behind the line that they watch"
            raise NoRoomError(cause) from None
        return {name: tuple(_plus(place, way) for place in row) for name, row in rows.items()}

    def chips(self, name: Spot, row: Sequence[Point], arms: Sequence[Side]) -> tuple[Point, ...]:
        way = self._claim(name, _around(row, self._radius, self._radius), row, arms)
        return tuple(_plus(place, way) for place in row)

    def piles(self, name: Spot, middle: Point, arms: Sequence[Side]) -> Point:
        piles = self._table.piles(middle)
        # One or two colours are given the room of four, so that no stray chip seems to be theirs.
        corners = [_plus(middle, (way, way)) for way in (-self._radius * 1.3, self._radius * 1.3)]
        box = _around([*piles, *corners], self._radius, self._radius)
        return _plus(middle, self._claim(name, box, piles, arms))

    def tray(self, middle: Point, arms: Sequence[Side]) -> Point:
        dx, dy = _TRAY_CORNERS
        corners = [_plus(middle, way) for way in product((-dx, dx), (-dy, dy))]
        box = _around([middle], *_TRAY)
        return _plus(middle, self._claim(Area.PERSON_BET, box, corners, arms, _NUDGES))

    def palm(self, at: Point) -> Point:
        """It only moves sideways: further out, its mark would come into the hand watch."""
        box = _around([at], _PALM, _PALM)
        return _plus(at, self._claim(Area.CHECK, box, [], [], _SIDEWAYS))

    def _claim(
        self,
        name: Spot,
        box: _Box,
        touched: Sequence[Point],
        arms: Sequence[Side],
        ways: Sequence[tuple[int, int]] = _WAYS,
    ) -> Point:
        """Gives how far the box had to move. It stays on its own side of Baxter."""
        side, to_the_edge = box.left + box.right, self._table.surface.x[0] + _HAIR - box.near
        for steps in ways:
            way = (max(steps[0] * _STEP, to_the_edge), steps[1] * _STEP)
            there = box.moved(*way)
            if side * (there.left + there.right) < -(_STEP**2):
                continue
            needs = product(arms, (_plus(place, way) for place in touched))
            if self._is_free(there) and all(self._reaches(arm, *at) for arm, at in needs):
                self._taken.append(there)
                return way
        raise NoRoomError(f"the arms cannot reach any free place for the spot {name!r}")

    def _is_free(self, box: _Box) -> bool:
        right, left = self._table.surface.y
        on_the_table = right + _GAP <= box.right and box.left <= left - _GAP
        return on_the_table and not any(map(box.crowds, self._taken))


def _around(places: Sequence[Point], half_x: float, half_y: float) -> _Box:
    xs, ys = zip(*places)
    return _Box(min(xs) - half_x, max(xs) + half_x, min(ys) - half_y, max(ys) + half_y)


def _plus(place: Point, way: Point) -> Point:
    return round(place[0] + way[0], 4), round(place[1] + way[1], 4)
