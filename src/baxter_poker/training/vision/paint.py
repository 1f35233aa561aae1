"""Small drawing tools. A mask is one channel of coverage; colours are blue, green, red."""

from __future__ import annotations

import colorsys
import math
from random import Random
from typing import Any, Sequence, Tuple

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.jit import compiled

Pixels = NDArray[Any]
Colour = Tuple[float, float, float]

_SUBPIXEL_BITS = 4


def log_uniform(rng: Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """Hue in degrees; the others from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def any_colour(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.08, 1))


def shade(colour: Colour, factor: float) -> Colour:
    blue, green, red = (min(channel * factor, 255) for channel in colour)
    return blue, green, red


def filled(width: int, height: int, colour: Colour) -> Pixels:
    return cv2.rectangle(
        np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1
    )


def resized(picture: Pixels, width: float, height: float) -> Pixels:
    size = max(round(width), 1), max(round(height), 1)
    while picture.shape[1] > 2 * size[0] and picture.shape[0] > 2 * size[1]:
        picture = cv2.pyrDown(picture)  # far quicker than averaging areas
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def trimmed(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((mask > 60).view(np.uint8))
    return mask[y : y + height, x : x + width] if width else mask


def turned(picture: Pixels) -> Pixels:
    """Upside down."""
    return cv2.flip(picture, -1)


def noise(rng: Random, width: int, height: int, channels: int = 1) -> Pixels:
    """Uniform random bytes."""
    source = np.random.default_rng(rng.getrandbits(32))
    values = np.frombuffer(source.bytes(width * height * channels), np.uint8)
    return values.reshape((height, width, channels) if channels > 1 else (height, width))


def clouds(rng: Random, width: int, height: int, across: int, down: int) -> Pixels:
    """Smooth noise from 0 to 1, with about so many bumps each way."""
    coarse = noise(rng, across + 1, down + 1).astype(np.float32) / 255
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def _vertices(points: Sequence[complex] | Pixels) -> Pixels:
    pairs = np.ascontiguousarray(points, np.complex128).view(np.float64).reshape(-1, 2)
    return (pairs * (1 << _SUBPIXEL_BITS)).astype(np.int32)


def polygon(canvas: Pixels, points: Sequence[complex] | Pixels, colour: Sequence[float]) -> None:
    cv2.fillPoly(canvas, [_vertices(points)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)


def line(
    canvas: Pixels, points: Sequence[complex] | Pixels, colour: Sequence[float], width: float
) -> None:
    thickness = max(round(width), 1)
    cv2.polylines(
        canvas, [_vertices(points)], False, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS
    )


def disc(
    canvas: Pixels, centre: complex, radius: float, colour: Sequence[float], width: int = -1
) -> None:
    """Filled, unless the width of its line is given."""
    x, y, r = (round(v * (1 << _SUBPIXEL_BITS)) for v in (centre.real, centre.imag, abs(radius)))
    cv2.circle(canvas, (x, y), r, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def rounded_box(width: int, height: int, radius: float) -> Pixels:
    """A mask with a clear pixel all round, so that its edge stays smooth when it is turned."""
    mask = np.zeros((height, width), np.uint8)
    arc = radius * np.exp(1j * np.linspace(0, np.pi / 2, 5))
    near, right, bottom = radius + 1, width - 2 - radius, height - 2 - radius
    hubs = complex(right, bottom), complex(near, bottom), complex(near, near), complex(right, near)
    polygon(mask, np.concatenate([hub + arc * 1j**turn for turn, hub in enumerate(hubs)]), (255,))
    return mask


def stamp(canvas: Pixels, mask: Pixels, centre: complex, colour: Colour) -> None:
    """Print a mask in one colour."""
    left, top = round(centre.real - mask.shape[1] / 2), round(centre.imag - mask.shape[0] / 2)
    _stamp(canvas, np.ascontiguousarray(mask), left, top, np.array(colour, np.float32))


@compiled
def _stamp(canvas: Pixels, mask: Pixels, left: int, top: int, colour: Pixels) -> None:
    for y in range(max(top, 0), min(top + mask.shape[0], canvas.shape[0])):
        for x in range(max(left, 0), min(left + mask.shape[1], canvas.shape[1])):
            if mask[y - top, x - left]:
                share = mask[y - top, x - left] / 255
                for channel in range(3):
                    canvas[y, x, channel] += share * (colour[channel] - canvas[y, x, channel])
