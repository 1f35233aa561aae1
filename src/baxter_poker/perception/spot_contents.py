"""What lies on the spots, from one picture of the table flattened to a view from above.

Nothing is known beforehand of the cloth. Whatever most of the table looks like is cloth, and a
piece is anything of another colour that has a card's size or a chip's.
"""

from __future__ import annotations

import math

import cv2
import numpy as np

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.interfaces.goals import Vector
from baxter_poker.interfaces.observations import Glance, LooseChip
from baxter_poker.table.layout import Point, Table
from baxter_poker.table.spots import Area
from baxter_poker.vision.crossing import Mask

TRAY = (0.056, 0.076)
"""How far in x and y from the person's betting spot anything is taken for part of a bet."""

_CELL = 0.00125  # metres of table for each pixel
_BORDER = 0.07
_UNLIKE_CLOTH = 21.0  # in CIELAB
_SHADE_WEIGHT = 0.6  # lightness is what the light changes most
_PATCH = 0.02  # how far from a spot's middle it is sampled
_LEAST_COVER = 0.35
_LEAST_PAPER = 0.5
_PALE, _LIGHT = 16.0, 0.75  # paper's most chroma, and its least share of the card's top lightness
_OVERSIZE = 0.0045
_MIDDLE = 0.35  # of a card's sides, each way from its spot: still inside one that lies askew
_CARD_OFF, _EDGE_OFF = 0.008, 0.05  # how far each may be from where the table file has it
_WHOLE_DISC = 0.93
_LEAST_RIM = 0.4
_MOST_UNEXPLAINED = 0.12  # of a chip's area
_HUES = {"red": 0.6, "green": 2.5, "blue": -1.2}  # radians in CIELAB
_FROM_BYTES = np.array([[100 / 255, 0, 0, 0], [0, 1, 0, -128], [0, 0, 1, -128]])
_OFFSET_STEP = 0.004  # so that the arms meet the same few postures again


class SpotReader:
    def __init__(self, table: Table) -> None:
        self._table = table
        spots = table.named_spots()
        self._cards = {name: (s.x, s.y) for name, s in spots.items() if not s.holds_chips}
        self._others = {Area.BAXTER_BET: table.spots.baxter_bet, Area.CHECK: table.spots.check}
        places = np.array([*self._cards.values(), *self._others.values(), table.spots.person_bet])
        self._corner = places.min(axis=0) - _BORDER
        self._size = self._pixel(places.max(axis=0) + _BORDER)
        (x, y), z = self._corner, table.surface.z
        self._to_base = np.array([[_CELL, 0, x], [0, _CELL, y], [0, 0, z], [0, 0, 1]])
        self._radius = table.chips.diameter / 2 / _CELL

    def flattened(self, image: Image, intrinsics: Intrinsics, from_base: Array) -> Image:
        """Columns run along x and rows along y. It is black where the camera cannot see."""
        to_table = np.linalg.inv(from_base[:3] @ self._to_base)
        maps = cv2.initUndistortRectifyMap(
            *intrinsics, to_table, np.eye(3), self._size, cv2.CV_16SC2
        )
        return np.asarray(cv2.remap(image, maps[0], maps[1], cv2.INTER_LINEAR), np.uint8)

    def read(self, flat: Image) -> Glance:
        seen = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY) > 0
        in_bytes = cv2.cvtColor(cv2.blur(flat, (3, 3)), cv2.COLOR_BGR2Lab)
        lab: Array = np.asarray(cv2.transform(in_bytes.astype(np.float32), _FROM_BYTES))
        if not seen[::8, ::8].any():
            return Glance(blind=True)
        unlike = lab - np.median(lab[::8, ::8][seen[::8, ::8]], axis=0)
        unlike[..., 0] *= _SHADE_WEIGHT
        pieces = (np.einsum("rck,rck->rc", unlike, unlike) > _UNLIKE_CLOTH**2) & seen
        spots = {**self._cards, **self._others}
        covered = [n for n, at in spots.items() if pieces[self._around(at)].mean() > _LEAST_COVER]
        cards = {name: self._cards[name] for name in covered if name in self._cards}
        chips, unclear = self._loose_chips(lab, pieces)
        return Glance(
            covered=(*covered, *[Area.PERSON_BET] * bool(chips or unclear)),
            faces=tuple(name for name, at in cards.items() if self._is_face(lab, at)),
            doubled=tuple(
                n for n, at in cards.items() if n.member and self._is_doubled(pieces, at)
            ),
            chips=chips,
            unclear=unclear,
        )

    def _is_face(self, lab: Array, at: Point) -> bool:
        """A face is mostly bare paper, even a court card's. A back is mostly ink."""
        size = self._table.cards
        card = lab[self._around(at, 0.4 * size.length, 0.4 * size.width)].reshape(-1, 3)
        light = card[:, 0] > _LIGHT * np.percentile(card[:, 0], 98)
        return bool((light & (np.hypot(card[:, 1], card[:, 2]) < _PALE)).mean() > _LEAST_PAPER)

    def _is_doubled(self, pieces: Mask, at: Point) -> bool:
        """Too long or wide along most of a side: a chip or a cup that touches it is not enough."""
        surface, cards = self._table.surface, self._table.cards
        size = np.array([cards.length, cards.width])
        # The table's edge is cut away, or a card that touches it would merge with the floor.
        low, high = np.transpose([surface.x, surface.y]) + np.array([[_EDGE_OFF], [-_EDGE_OFF]])
        left, top = np.maximum(self._pixel(np.minimum(low, at - size / 2 + _CARD_OFF)), 0)
        right, bottom = self._pixel(np.maximum(high, at + size / 2 - _CARD_OFF))
        solid = np.zeros(pieces.shape, np.uint8)
        solid[top:bottom, left:right] = pieces[top:bottom, left:right]
        outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(solid, outlines, -1, (1,), cv2.FILLED)
        (x, y), (rows, columns) = self._pixel(at), self._around(at, *_MIDDLE * size)
        spans = _least_span(solid[rows].T, x), _least_span(solid[:, columns], y)
        return bool(np.subtract(spans, size).max() > _OVERSIZE)

    def _loose_chips(self, lab: Array, pieces: Mask) -> tuple[tuple[LooseChip, ...], bool]:
        """Discs with a chip's rim, best first, and whether they leave anything unexplained."""
        spot, margin = self._table.spots.person_bet, self._table.chips.diameter / 2
        window = self._around(spot, TRAY[0] + margin, TRAY[1] + margin)
        lab, pieces = lab[window], pieces[window]
        rows, columns = np.indices(pieces.shape)
        places = (columns - pieces.shape[1] // 2 + 1j * (rows - pieces.shape[0] // 2)) * _CELL
        in_tray = (np.abs(places.real) < TRAY[0]) & (np.abs(places.imag) < TRAY[1])
        fits, unexplained, chips = self._disc_fits(lab, pieces) * in_tray, pieces & in_tray, []
        while fits.max() > _LEAST_RIM:
            middle = places.flat[fits.argmax()]
            radii = np.abs(places - middle) / _CELL / self._radius
            fits[radii < 1.8] = 0
            unexplained &= radii > 1.15
            x, y = (round(way / _OFFSET_STEP) * _OFFSET_STEP for way in (middle.real, middle.imag))
            colour = _colour_of(np.median(lab[radii < 0.8], axis=0))
            chips.append(LooseChip(colour, Vector(round(x, 3), round(y, 3), 0)))
        known = {stack.colour for stack in self._table.chips.stacks}
        unclear = unexplained.sum() > _MOST_UNEXPLAINED * math.pi * self._radius**2
        return tuple(chips), bool(unclear or any(chip.colour not in known for chip in chips))

    def _disc_fits(self, lab: Array, pieces: Mask) -> Array:
        """Up to 1 for each place: how well edges follow a rim about it, if no cloth lies within."""
        reach = math.ceil(self._radius) + 2
        rows, columns = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        around = columns + 1j * rows
        rim = (np.abs(np.abs(around) - self._radius) < 1) * np.exp(2j * np.angle(around))
        disc = np.abs(around) < 0.88 * self._radius
        dx, dy = (cv2.Sobel(lab, -1, x, y, scale=0.125) for x, y in ((1, 0), (0, 1)))
        edges = ((dx + 1j * dy) ** 2).sum(axis=2)  # doubled angles, as in `outlines`
        edges /= np.abs(edges) + 4
        fits = cv2.filter2D(edges.real, -1, rim.real) + cv2.filter2D(edges.imag, -1, rim.imag)
        whole = cv2.filter2D(pieces.astype(np.float32), -1, disc / disc.sum()) > _WHOLE_DISC
        return np.asarray(fits / np.abs(rim).sum() * whole)

    def _around(self, at: Point, deep: float = _PATCH, wide: float = _PATCH) -> tuple[slice, slice]:
        (x, y), dx, dy = self._pixel(at), round(deep / _CELL), round(wide / _CELL)
        return slice(max(y - dy, 0), y + dy + 1), slice(max(x - dx, 0), x + dx + 1)

    def _pixel(self, at: Point | Array) -> tuple[int, int]:
        x, y = (np.subtract(at, self._corner) / _CELL).round()
        return int(x), int(y)


def _least_span(mask: Image, row: int) -> float:
    """In metres, the unbroken run through that row which three columns in four reach."""
    runs = mask[row:].cumprod(axis=0).sum(axis=0) + mask[:row][::-1].cumprod(axis=0).sum(axis=0)
    return float(np.percentile(runs, 25)) * _CELL


def _colour_of(lab: Array) -> str:
    lightness, tint = lab[0], complex(lab[1], lab[2])
    if abs(tint) < 1.25 * _PALE:
        return "white" if lightness > 40 else "black"
    return min(_HUES, key=lambda name: abs(np.angle(tint * np.exp(-1j * _HUES[name]))))
