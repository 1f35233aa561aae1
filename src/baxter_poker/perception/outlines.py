"""Finding a shape of known size in a picture of a plane.

Its outline is slid over the picture to where the most edges run along it. Colours play no part,
and a pattern's edges, running all ways, cancel out. Lengths are in cells of the flattened picture.
"""

from __future__ import annotations

import math
from itertools import product
from typing import Iterable, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image

_POINTS = 48  # on an outline
_FAINTEST_EDGE = 1.0, 4.0  # grey levels: where the picture has no noise, and where it has much
_TIMES_THE_NOISE = 2.5


class Outlines(NamedTuple):
    """The ways in which one line on a shape may appear, about its middle."""

    points: Array
    """(ways, points), each as x + iy."""
    normals: Array
    """For each point. Its angle is doubled, so that light on dark is the same as dark on light."""

    @property
    def radius(self) -> int:
        """Of the square that holds them all."""
        return math.ceil(float(np.abs(self.points.view(float)).max()))


def circles(radii: Iterable[float]) -> Outlines:
    around = np.exp(1j * np.linspace(0, math.tau, _POINTS, endpoint=False))
    points = np.outer(list(radii), around)
    return Outlines(points, np.broadcast_to(around**2, points.shape))


def rectangles(corners: Iterable[complex], degrees: Iterable[float]) -> Outlines:
    """Each size, given by one corner, at each turn."""
    along, points, normals = np.linspace(-0.85, 0.85, _POINTS // 4), [], []
    for corner, turn in product(corners, np.exp(1j * np.radians(list(degrees)))):
        x, y = corner.real, 1j * corner.imag
        sides = np.concatenate([x + along * y, along * y - x, along * x + y, along * x - y])
        points.append(sides * turn)
        normals.append(np.repeat([1, -1], _POINTS // 2) * turn**2)
    return Outlines(np.array(points), np.array(normals))


def flattened(
    image: Image, intrinsics: Intrinsics, plane: Array, radius: int, samples: int
) -> Array:
    """`radius` cells each way, without the lens's distortion, with `samples` across each cell.

    The columns of `plane` are a step of one cell in x, one in y, and the middle, as the camera
    has them.
    """
    size = 2 * radius + 1
    centre = (size * samples - 1) / 2
    ideal = np.array([[samples, 0, centre], [0, samples, centre], [0, 0, 1]], float)
    maps = cv2.initUndistortRectifyMap(
        *intrinsics, np.linalg.inv(plane), ideal, (size * samples,) * 2, cv2.CV_16SC2
    )
    flat = cv2.remap(image, maps[0], maps[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(flat, (size, size), interpolation=cv2.INTER_AREA), np.float32)


def edges_of(picture: Array, thin_lines: bool = False) -> Array:
    """Each cell's edge as a doubled normal, of length near 1 if it is the strongest thereabouts.

    With `thin_lines`, the two sides of a drawn line are merged into one edge along its middle.
    """
    dx, dy = (cv2.Sobel(picture, -1, x, y, scale=0.25) for x, y in ((1, 0), (0, 1)))
    parts = cv2.transform(cv2.merge([dx * dx - dy * dy, 2 * dx * dy]), np.eye(2).repeat(3, axis=1))
    if thin_lines:
        parts = cv2.GaussianBlur(parts, (5, 5), 1)
    edges = parts.view(np.complex64)[..., 0]
    strongest = cv2.dilate(np.abs(edges), np.ones((3, 3), np.uint8))
    noise = math.sqrt(np.median(np.abs(edges[::3, ::3])))
    faintest = np.clip(_TIMES_THE_NOISE * noise, *_FAINTEST_EDGE)
    return np.asarray(edges / (strongest + faintest**2), np.complex64)


def fits_of(edges: Array, outlines: Outlines, reach: int, visible: Image | None = None) -> Array:
    """For each shift, up to 1: how well the edges follow what is `visible` of the best outline."""
    shifts = (2 * reach + 1, 2 * reach + 1)
    cells = np.round(outlines.points) + (len(edges) // 2 - reach) * (1 + 1j)
    at = cells.imag.astype(int), cells.real.astype(int)
    under = sliding_window_view(edges, shifts)[at].reshape(*cells.shape, -1)
    agreement = (outlines.normals.conj().astype(np.complex64)[:, None] @ under).real
    in_view = _POINTS
    if visible is not None:
        in_view = sliding_window_view(visible, shifts)[at].sum(axis=1, dtype=np.uint8)
    # A short arc fits anywhere, so it cannot earn full marks.
    fits = agreement.reshape(-1, *shifts) / np.maximum(in_view, _POINTS * 2 // 3)
    return np.asarray(fits.max(axis=0))


def best_shift(fits: Array, least_fit: float) -> complex | None:
    """As x + iy; none if it is poor, or on the rim of the search and so perhaps beyond it."""
    row, column = map(int, np.unravel_index(fits.argmax(), fits.shape))
    if fits[row, column] < least_fit or {row, column} & {0, len(fits) - 1}:
        return None
    x = column + _peak(*fits[row, column - 1 : column + 2])
    y = row + _peak(*fits[row - 1 : row + 2, column])
    return complex(x, y) - len(fits) // 2 * (1 + 1j)


def _peak(before: float, highest: float, after: float) -> float:
    """How far from the middle one of three samples their parabola peaks."""
    return float((after - before) / (2 * (2 * highest - before - after) + 1e-6))
