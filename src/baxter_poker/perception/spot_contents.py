"""Which spots have something on them, and which cards lie face up or have stuck together."""

from __future__ import annotations

from itertools import product
from typing import Literal

import cv2
import numpy as np

from baxter_poker.geometry.poses import Image
from baxter_poker.interfaces.observations import Glance
from baxter_poker.perception.empty_table import Comparison
from baxter_poker.perception.plan_view import CELL, Plan, Window
from baxter_poker.table.layout import Point, Table
from baxter_poker.table.spots import Area
from baxter_poker.vision.backs import read_backs
from baxter_poker.vision.finder import find
from baxter_poker.vision.networks import MODELS, Network
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.pyramid import Pyramid

_INSIDE = np.array([0.38, 0.3])  # of a card's sides, each way from its spot, even if it lies askew
_ROUND_INK = np.ones((9, 9), np.uint8)  # on a white cloth, the ink is all that shows
_LEAST_COVER, _TRACE = 0.25, 0.08
_MARGIN = 0.014  # metres round a card
_HEATS = {Kind.INDEX: 0.45, Kind.BACK: 0.25}
_CLEAR_HEAT, _CORNERS_APART = 0.65, 0.8
_DECK_LEANS = 0.45  # of its sides, by which its top card is off its spot when seen at a slant
_BLUR = np.ones((7, 7), np.uint8)
_OVERSIZE = 0.0045
_MIDDLE = 0.35  # of a card's sides
_CARD_OFF, _EDGE_OFF = 0.008, 0.05  # how far each may be from where the table file has it


class SpotReader:
    def __init__(self, table: Table, plan: Plan, finder: Network) -> None:
        self._table, self._plan = table, plan
        self._finder, self._inspector = finder, Network(MODELS / "piece.onnx")
        self._cards = {n: (s.x, s.y) for n, s in table.named_spots().items() if not s.holds_chips}
        self._size = np.array([table.cards.length, table.cards.width])

    def read(self, view: Comparison) -> Glance:
        spots, radius = self._table.spots, self._table.chips.diameter / 2
        pieces, changed = (
            np.asarray(cv2.dilate(m.view(np.uint8), _ROUND_INK), np.uint8)
            for m in (view.pieces, view.changed)
        )
        sides = {
            name: self._side_up(view, pieces, at)
            if changed[self._plan.around(at, *self._size / 2)].mean() >= _TRACE
            else ""
            for name, at in self._cards.items()
        }
        cards = {name: at for name, at in self._cards.items() if sides[name]}
        covers = {
            Area.BAXTER_BET: pieces[self._plan.around(spots.baxter_bet, radius / 2, radius / 2)],
            # A hand may well have a colour that wood has.
            Area.CHECK: changed[self._plan.around(spots.check, radius, radius)],
        }
        return Glance(
            covered=(*cards, *(name for name in covers if covers[name].mean() > _LEAST_COVER)),
            faces=tuple(name for name in cards if sides[name] == "face"),
            doubled=tuple(n for n, at in cards.items() if n.member and self._is_doubled(view, at)),
        )

    def _side_up(self, view: Comparison, pieces: Image, at: Point) -> Literal["face", "back", ""]:
        """From so far off an index can be found, though not read.

        Of a card that has the table's colour little shows, and the networks have the last word.
        """
        cover = pieces[self._plan.around(at, *_INSIDE * self._size)].mean()
        pyramid = Pyramid(view.balanced(self._plan.around(at, *self._size / 2 + _MARGIN)))
        found = list(find(self._finder, pyramid, 1, _HEATS))

        def is_within(pose: Pose, share: float) -> bool:
            way = (pose.centre - complex(pyramid.width, pyramid.height) / 2) * CELL
            return bool((np.abs([way.real, way.imag]) < share * self._size).all())

        indices = [f for f in found if f.kind is Kind.INDEX and is_within(f.pose, 0.5)]
        # One faint index may be a back's pattern, or the side of the deck.
        has_index = any(
            one.confidence > _CLEAR_HEAT
            or abs(one.pose.centre - another.pose.centre) * CELL > _CORNERS_APART * self._size[0]
            for one, another in product(indices, indices)
        )
        if cover > _LEAST_COVER and not has_index:
            return "back"
        backs = [f for f in found if f.kind is Kind.BACK and is_within(f.pose, _DECK_LEANS)]
        if any(
            is_within(back.pose, _DECK_LEANS)
            for back in read_backs(self._inspector, pyramid, backs)
        ):
            return "back"
        return "face" if has_index and cover > _TRACE else ""

    def _is_doubled(self, view: Comparison, at: Point) -> bool:
        """Too long or wide along most of a side: a chip or a cup that touches it is not enough."""
        size = self._size
        window = self._plan.around(at, *size / 2 + 2 * _MARGIN)
        # Off the table, the floor would pass for more card, unless it has been learned.
        usable, surface = view.learned.copy(), self._table.surface
        low, high = np.transpose([surface.x, surface.y]) + np.array([[_EDGE_OFF], [-_EDGE_OFF]])
        left, top = np.maximum(self._plan.pixel(np.minimum(low, at - size / 2 + _CARD_OFF)), 0)
        right, bottom = self._plan.pixel(np.maximum(high, at + size / 2 - _CARD_OFF))
        usable[top:bottom, left:right] = True
        solid = _silhouettes(view, window, (view.pieces[window] & usable[window]).astype(np.uint8))
        x, y = np.subtract(self._plan.pixel(at), (window[1].start, window[0].start))
        dx, dy = (_MIDDLE * size / CELL).astype(int)
        spans = _span(solid[y - dy : y + dy].T, x), _span(solid[:, x - dx : x + dx], y)
        return bool(np.subtract(spans, size).max() > _OVERSIZE)


def _silhouettes(view: Comparison, window: Window, pieces: Image) -> Image:
    """Of the pieces there. Each edge is put at half its contrast, so that blur adds nothing."""
    contrast = np.abs(view.picture[window] - view.light[window]).sum(axis=2, dtype=np.float32)
    solid = cv2.erode(pieces, _BLUR) | (pieces & (contrast > cv2.dilate(contrast, _BLUR) / 2))
    if solid.any():  # glare or a mark between two cards is far fainter, and must not join them
        solid[contrast < np.median(contrast[solid > 0]) / 2] = 0
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(solid, outlines, -1, (1,), cv2.FILLED), np.uint8)


def _span(mask: Image, row: int) -> float:
    """In metres, the unbroken run through that row which three columns in four reach."""
    runs = mask[row:].cumprod(axis=0).sum(axis=0) + mask[:row][::-1].cumprod(axis=0).sum(axis=0)
    return float(np.percentile(runs, 25)) * CELL
