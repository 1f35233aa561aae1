"""A sighting, drawn on the picture that it came from."""

from __future__ import annotations

from typing import Sequence

import cv2
import numpy as np

from baxter_poker.vision.sighting import Image, Point, Sighting

_CARD, _BACK, _CHIP, _UNREAD = (90, 220, 60), (235, 180, 70), (40, 210, 250), (60, 60, 240)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw_overlay(image: Image, sighting: Sighting) -> Image:
    """A copy of the picture, with outlines and names."""
    canvas = np.array(image, order="C")
    pen = max(round(max(image.shape[:2]) / 640), 1)
    for back in sighting.backs:
        _outline(canvas, back.outline, _BACK, pen)
    for seen in sighting.cards:
        _outline(canvas, seen.outline, _CARD, pen)
    for chip in sighting.chips:
        cv2.circle(canvas, _pixel(chip.centre), round(chip.radius), _CHIP, pen, cv2.LINE_AA)
    labels = [
        *((back.centre, "back", _BACK, 0.4) for back in sighting.backs),
        *((chip.centre, chip.colour, _CHIP, 0.3) for chip in sighting.chips),
        *((place, "?", _UNREAD, 0.4) for place in sighting.unread),
        *((s.centre, f"{s.card} {s.confidence:.2f}", _CARD, 0.45) for s in sighting.cards),
    ]
    for place, text, colour, size in labels:
        _label(canvas, place, text, colour, size * pen, pen)
    return canvas


def _pixel(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _outline(canvas: Image, corners: Sequence[Point], colour: Sequence[int], pen: int) -> None:
    if corners:
        cv2.polylines(canvas, [np.rint(corners).astype(np.int32)], True, colour, pen, cv2.LINE_AA)


def _label(
    canvas: Image, centre: Point, text: str, colour: Sequence[int], size: float, pen: int
) -> None:
    weight = max(round(size * 1.8), 1)
    (width, height), _ = cv2.getTextSize(text, _FONT, size, weight)
    x, y = _pixel((centre[0] - width / 2, centre[1] + height / 2))
    pad = 2 * pen
    cv2.rectangle(canvas, (x - pad, y + pad), (x + width + pad, y - height - pad), (20, 20, 20), -1)
    cv2.putText(canvas, text, (x, y), _FONT, size, colour, weight, cv2.LINE_AA)
