"""The layout drawn to scale, as one who faces Baxter sees it: for the printer and for the LCD."""

from __future__ import annotations

import io
import math
from itertools import product
from typing import Iterator

from PIL import Image, ImageDraw

from baxter_poker.fonts import font
from baxter_poker.interfaces.seats import people_seats
from baxter_poker.robot.calibration.marks import Mark, marks
from baxter_poker.table.layout import Footprint, Point, Table
from baxter_poker.table.spots import Area, Spot

_BORDER = 0.02
_GAP = 0.007  # between a piece and its outline, so that the camera does not confuse the two
_LINE = 0.0006
_GREY, _GOLD = "#666666", "#ffb400"
_PRINTED_PIXELS = 6000  # to the metre
_INCH = 0.0254
_PAGE = (0.210, 0.279)  # A4's width and Letter's height, so that it fits both
_TILE = (0.18, 0.24)
_RULER = 0.1
_LABELS = {
    Area.BAXTER_CARDS: "Baxter's card",
    Area.BAXTER_SHOWDOWN: "Baxter shows",
    Area.BAXTER_BET: "Baxter's bet",
    Area.PERSON_SHOWDOWN: "you show",
    Area.PERSON_BET: "your bet",
}


class Mat:
    def __init__(self, layout: Table, pixels_per_metre: float, current: Mark | None = None) -> None:
        self._layout = layout
        self._scale = pixels_per_metre
        seats = [seat for seat in people_seats(len(layout.peoples_rows)) if seat.title]
        self._labels = {**_LABELS, **{seat.shows_on: seat.title for seat in seats}}
        self._left, self._top, width, height = extent(layout)
        size = (round(width * self._scale), round(height * self._scale))
        self.picture = Image.new("RGB", size, "white")
        self._pen = ImageDraw.Draw(self.picture)
        self._line = max(round(_LINE * self._scale), 1)
        if current:
            self._pen.ellipse(self._box(current.at, 0.045, 0.045), _GOLD)
        for name, spot in layout.named_spots().items():
            self._draw_spot(name, spot)
        for mark in marks(layout):
            self._draw_mark(mark)
        self._draw_edges(self._top + height)

    def _pixel(self, point: Point) -> tuple[float, float]:
        return (point[1] - self._left) * self._scale, (point[0] - self._top) * self._scale

    def _draw_spot(self, name: Spot, spot: Footprint) -> None:
        deep, wide = _half_size(self._layout, spot)
        shape = self._pen.ellipse if spot.holds_chips else self._pen.rectangle
        shape(self._box((spot.x, spot.y), deep, wide), outline=_GREY, width=self._line)
        row, which = name.area, name.member
        is_pile = row in (Area.STACK, Area.POT, Area.BANK)
        label = which if is_pile else self._labels.get(row, row)
        beside = 0.006 if spot.holds_chips else -0.006
        is_marked = (spot.x, spot.y) in {mark.at for mark in marks(self._layout)}
        if is_pile and not is_marked:  # piles lie too close together to be labelled outside
            label, beside = f"{row}\n{label}", -deep
        self._write((spot.x + deep + beside, spot.y), label, 0.008, _GREY)

    def _draw_mark(self, mark: Mark) -> None:
        """The ring shows all round a cup that stands on its centre."""
        (x, y), ring = mark.at, self._layout.arms.cup_diameter / 2 + 0.002
        self._pen.ellipse(self._box(mark.at, ring, ring), outline="black", width=self._line)
        for deep, wide in ((ring, 0), (0, ring)):
            self._pen.line(self._box(mark.at, deep, wide), "black", self._line)
        self._write((x - ring - 0.008, y), str(mark.number), 0.014, "black")

    def _draw_edges(self, far: float) -> None:
        self._pen.line(self._box((self._top, 0), 0.006, 0), "black", 2 * self._line)
        near_text = f"Baxter's centre line. This edge is at x = {self._top:.3f} m"
        self._write((self._top + 0.012, 0), near_text, 0.008, _GREY)
        gap = 1000 * (self._layout.person_zone_x - far)
        self._write((far - 0.008, 0), f"Your zone begins {gap:.0f} mm from here", 0.008, _GREY)

    def _box(self, middle: Point, deep: float, wide: float) -> tuple[float, float, float, float]:
        x, y = middle
        return (*self._pixel((x - deep, y - wide)), *self._pixel((x + deep, y + wide)))

    def _write(self, at: Point, text: str, size: float, colour: str) -> None:
        typeface = font("DejaVuSans", max(round(size * self._scale), 1))
        self._pen.text(self._pixel(at), text, colour, typeface, "mm")


def extent(layout: Table) -> tuple[float, float, float, float]:
    """The mat's least y and least x, and its width and depth."""
    boxes = [(spot, *_half_size(layout, spot)) for spot in layout.named_spots().values()]
    left = min(spot.y - wide for spot, _, wide in boxes) - _BORDER
    right = max(spot.y + wide for spot, _, wide in boxes) + _BORDER
    top = min(spot.x - deep for spot, deep, _ in boxes) - _BORDER
    # It ends well short of the person's zone, where a paper's edge would be taken for a hand.
    bottom = max(spot.x + deep for spot, deep, _ in boxes) + _BORDER / 2
    return left, top, right - left, bottom - top


def mat_pdf(layout: Table, one_sheet: bool = False) -> bytes:
    """At full size: on one sheet for a plotter, or on pages to be trimmed and taped together."""
    whole = Mat(layout, _PRINTED_PIXELS).picture.convert("L")
    first, *rest = [whole] if one_sheet else _pages(whole)
    pdf = io.BytesIO()
    first.save(pdf, "PDF", resolution=_PRINTED_PIXELS * _INCH, save_all=True, append_images=rest)
    return pdf.getvalue()


def _pages(whole: Image.Image) -> Iterator[Image.Image]:
    page_size, (wide, high) = _printed(*_PAGE), _printed(*_TILE)
    left, top = (page_size[0] - wide) // 2, (page_size[1] - high) // 2
    rows, columns = math.ceil(whole.height / high), math.ceil(whole.width / wide)
    for row, column in product(range(rows), range(columns)):
        tile = Image.new("L", (wide, high), "white")
        tile.paste(whole, (-column * wide, -row * high))
        page = Image.new("L", page_size, "white")
        page.paste(tile, (left, top))
        pen = ImageDraw.Draw(page)
        pen.rectangle((left - 1, top - 1, left + wide, top + high), outline=_GREY)
        ruler, gap = _printed(_RULER, 0.003)
        pen.rectangle((left, top + high + gap, left + ruler - 1, top + high + gap + 6), "black")
        text = f"Row {row + 1}, column {column + 1}. Cut along the frame. The bar is 100 mm long."
        pen.text((left, top - gap), text, "black", font("DejaVuSans", 22), "lb")
        yield page


def _printed(width: float, height: float) -> tuple[int, int]:
    return round(width * _PRINTED_PIXELS), round(height * _PRINTED_PIXELS)


def _half_size(layout: Table, spot: Footprint) -> tuple[float, float]:
    """Of a spot's outline, in x and in y."""
    if spot.holds_chips:
        return layout.chips.diameter / 2 + _GAP, layout.chips.diameter / 2 + _GAP
    return layout.cards.length / 2 + _GAP, layout.cards.width / 2 + _GAP
