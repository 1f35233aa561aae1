"""The whole table drawn to scale, with the mat on it and the measurements for setting it up."""

from __future__ import annotations

import io

from PIL import Image, ImageDraw

from baxter_poker.fonts import font
from baxter_poker.interfaces.seats import people_seats
from baxter_poker.robot.calibration.mat import Mat, extent
from baxter_poker.table.layout import BASE_HEIGHT, Table

_PIXELS = 1500  # to the metre
_MARGIN = 0.08
_HAND = 0.04
_CLOTH, _ZONE, _INK = "#dfe9e2", "#f7e3c8", "#222222"


def plan_png(layout: Table) -> bytes:
    """As the person sees it, with Baxter at the top."""
    (near, far), (right, left), line = layout.surface.x, layout.surface.y, layout.person_zone_x

    def pixel(x: float, y: float) -> tuple[int, int]:
        return round((y - right + _MARGIN) * _PIXELS), round((x - near + _MARGIN) * _PIXELS)

    def write(x: float, y: float, text: str) -> None:
        pen.text(pixel(x, y), text, _INK, font("DejaVuSans", 24), "mm")

    picture = Image.new("RGB", pixel(far + _MARGIN, left + _MARGIN), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((*pixel(near, right), *pixel(far, left)), _CLOTH)
    pen.rectangle((*pixel(line, right), *pixel(far, left)), _ZONE, _INK, 2)
    mat_y, mat_x, *_ = extent(layout)
    picture.paste(Mat(layout, _PIXELS).picture, pixel(mat_x, mat_y))
    pen.rectangle((*pixel(near, right), *pixel(far, left)), None, _INK, 2)
    x, y = layout.spots.check
    pen.ellipse((*pixel(x - _HAND, y - _HAND), *pixel(x + _HAND, y + _HAND)), outline=_INK)
    write(x, y, "check")
    people = len(layout.peoples_rows)
    for seat, zone in zip(people_seats(people), layout.zones(people)):
        if seat.title:
            pen.rectangle((*pixel(far - _HAND, zone[0]), *pixel(far, zone[1])), None, _INK, 2)
            write(far - _HAND / 2, sum(zone) / 2, f"{seat.title} sits here")
    write(near - _MARGIN / 2, 0, f"Baxter, {near:.2f} m from its axis to this edge")
    write((line + far) / 2, 0, f"The person's zone begins {line - near:.2f} m from Baxter's edge")
    height = layout.surface.z + BASE_HEIGHT
    write(far + _MARGIN / 2, 0, f"{left - right:.2f} × {far - near:.2f} m, and {height:.2f} m high")
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()
