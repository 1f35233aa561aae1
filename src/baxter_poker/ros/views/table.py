"""The table, and the cards and chips as the referee believes them to be."""

from __future__ import annotations

from typing import Any, Iterator, Sequence

import numpy as np
from PIL.ImageColor import colormap, getrgb
from visualization_msgs.msg import Marker

from baxter_poker.interfaces.orders import OperatorView
from baxter_poker.interfaces.table_state import TableState
from baxter_poker.ros.graph import names
from baxter_poker.ros.views.markers import Colour, Drawing, label, line, marker
from baxter_poker.table.chips import fewest, stock
from baxter_poker.table.layout import Point, Table
from baxter_poker.table.spots import Area, Spot
from baxter_poker.wiring.topics import OPERATOR_VIEW, STATE, Bus

_CLOTH, _ZONE, _OUTLINE = (0.1, 0.4, 0.25, 1), (1, 0.45, 0.1, 0.3), (1, 1, 1, 0.5)
_WHITE, _BACK, _RED, _BLACK = (1, 1, 1, 1), (0.15, 0.25, 0.7, 1), (0.85, 0, 0, 1), (0, 0, 0, 1)
_TOP, _ZONE_HEIGHT = 0.03, 0.15
_CORNERS = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]) / 2
_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 17)]) / 2


class TableView:
    """Without `show_hole_cards` it hears only what the person may know."""

    def __init__(self, bus: Bus, table: Table, show_hole_cards: bool) -> None:
        self._table, self._z = table, table.surface.z
        self._state, self._secrets = TableState(), OperatorView()
        self._drawing = Drawing(names.TABLE_MARKERS, self.draw)
        bus.subscribe(STATE, lambda state: self._note("_state", state))
        if show_hole_cards:
            bus.subscribe(OPERATOR_VIEW, lambda view: self._note("_secrets", view))

    def draw(self) -> list[Any]:
        state = self._state
        return [*self._furniture(), *self._cards(state), *self._chips(state)]

    def _note(self, name: str, record: object) -> None:
        setattr(self, name, record)
        self._drawing.redraw()

    def _furniture(self) -> Iterator[Any]:
        table, z = self._table, self._z
        (near, far), (right, left) = table.surface.x, table.surface.y
        middle = ((near + far) / 2, (right + left) / 2, z - _TOP / 2)
        yield marker("table", Marker.CUBE, middle, (far - near, left - right, _TOP), _CLOTH)
        card, chip = _CORNERS * (table.cards.length, table.cards.width), table.chips.diameter
        for spot in table.marked_spots().values():
            outline = (_CIRCLE * chip if spot.holds_chips else card) + np.array([spot.x, spot.y])
            yield line("spots", ((x, y, z + 0.001) for x, y in outline), 0.002, _OUTLINE)
        edge = [(table.line_x(y), y, z + 0.002) for y in (right, left)]
        yield line("zone", edge, 0.01, (*_ZONE[:3], 1))
        turn, depth = np.radians(table.person_zone_turn), far - table.line_x(middle[1])
        at = (far - depth / 2, middle[1], z + _ZONE_HEIGHT / 2)
        zone = marker("zone", Marker.CUBE, at, (depth, left - right, _ZONE_HEIGHT), _ZONE)
        zone.pose.orientation.z, zone.pose.orientation.w = np.sin(turn / 2), np.cos(turn / 2)
        yield zone

    def _cards(self, state: TableState) -> Iterator[Any]:
        yield from self._row(Area.BOARD, state.board)
        rows = (Area.BAXTER_SHOWDOWN, *self._table.peoples_rows)
        for row, seat in zip(rows, state.seats().values()):
            yield from self._row(row, seat.shown)
        if state.hand and not (state.baxter.shown or state.baxter.folded or state.result):
            known = dict(zip(self._secrets.spots, self._secrets.cards))
            hole = [known.get(spot, "") for spot in Area.BAXTER_CARDS.first(2)]
            yield from self._row(Area.BAXTER_CARDS, hole)

    def _row(self, row: Spot, cards: Sequence[str]) -> Iterator[Any]:
        """A card with no name lies face down."""
        size = (self._table.cards.length, self._table.cards.width, 0.004)
        for spot, card in zip(self._table.row(row), cards):
            at = (spot.x, spot.y, self._z + 0.002)
            yield marker("cards", Marker.CUBE, at, size, _WHITE if card else _BACK)
            if card:
                ink = _RED if card[1] in "dh" else _BLACK
                yield label("cards", card, (spot.x, spot.y, self._z + 0.02), 0.04, ink)

    def _chips(self, state: TableState) -> Iterator[Any]:
        """The referee knows amounts, so each is drawn in chips that would make it up."""
        chips, spots = self._table.chips, self._table.spots
        bets = sum(seat.bet for seat in state.seats().values())
        stacks, single = [stack.at for stack in chips.stacks], len(chips.stacks)
        yield from self._amount(state.baxter.stack, stock(chips, state.baxter.stack), stacks)
        for amount, places in (
            (state.baxter.bet, [spots.baxter_bet] * single),
            (bets - state.baxter.bet, [spots.person_bet] * single),
            (state.pot - bets, self._table.piles(spots.pot)),
        ):
            yield from self._amount(amount, fewest(chips, amount) or (), places)

    def _amount(self, amount: int, counts: Sequence[int], places: Sequence[Point]) -> Iterator[Any]:
        chips, tops = self._table.chips, dict.fromkeys(places, self._z)
        for stack, count, place in zip(chips.stacks, counts, places):
            if height := count * chips.thickness:
                at, size = (*place, tops[place] + height / 2), (chips.diameter,) * 2
                yield marker("chips", Marker.CYLINDER, at, (*size, height), _colour(stack.colour))
                tops[place] += height
        if amount:
            x, y = np.mean(places, axis=0)
            yield label("chips", str(amount), (x, y, max(tops.values()) + 0.03), 0.04, _WHITE)


def _colour(name: str) -> Colour:
    known = [word for word in (name.replace(" ", ""), *name.split(), "grey") if word in colormap]
    return (*(value / 255 for value in getrgb(known[0])), 1)
