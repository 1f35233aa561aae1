"""Finding the table's spots in a frame from a camera whose mount and lens are not known well.

A spot shows by its mark, on the mat or the cloth, or by a piece that lies on it. One alone could
be mistaken for its neighbour, so the camera error that fits them all is sought first.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np

from baxter_poker.geometry.camera_error import (
    USUAL_ERRORS,
    correction,
    likeliest,
    pixels_of,
    slopes,
)
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import mount_error
from baxter_poker.geometry.poses import Array, Image, inverse
from baxter_poker.perception.outlines import (
    best_shift,
    circles,
    edges_of,
    fits_of,
    flattened,
    rectangles,
)
from baxter_poker.table.layout import CameraCorrection, Table
from baxter_poker.table.spots import Area

_WIDEST_MARGIN = 0.0076  # by which a mark is larger than its piece
_TURNS = (-3, 0, 3)  # degrees, for a table that is askew
_STEEPEST, _WIDEST = math.cos(math.radians(54)), math.cos(math.radians(56))
_GUESSES = 30_000
_CHANCE_FIT, _LEAST_FIT = 0.2, 0.45
_COST_OF_ERROR = 0.015  # in fits, for a deviation of one
_SCATTER = 1.5  # pixels


class Registration(NamedTuple):
    error: CameraCorrection
    """What makes this one frame agree with the table. The arm's own error is part of it."""
    spots: Array
    """(found, 3), as the table file has them."""
    pixels: Array


class _Search:
    """Of a square about each spot, `reach` metres each way."""

    def __init__(self, table: Table, cell: float, reach: float) -> None:
        self.cell, self.reach = cell, round(reach / cell)
        margins = np.arange(0, _WIDEST_MARGIN, cell)
        corners = complex(table.cards.length, table.cards.width) / 2 + margins * (1 + 1j)
        self._disc = circles((table.chips.diameter / 2 + margins) / cell)
        self._card = rectangles(corners / cell, _TURNS if cell < 0.002 else (0,))

    def fits(
        self, image: Image, intrinsics: Intrinsics, camera: Array, spot: Array, is_round: bool
    ) -> Array:
        outlines, from_base = self._disc if is_round else self._card, inverse(camera)[:3]
        plane = np.column_stack([self.cell * from_base[:, :2], from_base @ (*spot, 1)])
        picture = flattened(image, intrinsics, plane, self.reach + outlines.radius, samples=2)
        return fits_of(edges_of(picture, thin_lines=True), outlines, self.reach)


class Landmarks:
    def __init__(self, table: Table) -> None:
        # The person's chips lie anywhere about their betting spot.
        spots = [spot for name, spot in table.marked_spots().items() if name != Area.PERSON_BET]
        self._spots = np.array([(spot.x, spot.y, table.surface.z) for spot in spots])
        self._is_round = [spot.holds_chips for spot in spots]
        self._rough, self._fine = _Search(table, 0.003, 0.06), _Search(table, 0.00125, 0.009)

    def register(
        self, image: Image, intrinsics: Intrinsics, camera: Array, rounds: int = 1
    ) -> Registration:
        """The camera is as the robot reports it. Further `rounds` are more exact."""
        found = Registration(CameraCorrection(), np.zeros((0, 3)), np.zeros((0, 2)))
        in_view = self._in_view(image, intrinsics, camera)
        if not in_view:
            return found
        deviations = self._best_guess(image, intrinsics, camera, in_view)
        for _ in range(rounds):
            error = correction(deviations)
            spots, pixels = self._find(image, intrinsics, camera, error, in_view)
            if not len(spots):
                break
            deviations = _explaining(spots, pixels, camera, intrinsics, deviations)
            found = Registration(correction(deviations), spots, pixels)
        return found

    def _in_view(self, image: Image, intrinsics: Intrinsics, camera: Array) -> list[int]:
        rays = self._spots - camera[:3, 3]
        rays /= np.linalg.norm(rays, axis=1, keepdims=True)
        pixels = pixels_of(self._spots, camera, intrinsics, CameraCorrection())
        inside = np.abs(pixels / image.shape[1::-1] - 0.5) < 0.45
        usable = inside.all(axis=1) & (-rays[:, 2] > _STEEPEST) & (rays @ camera[:3, 2] > _WIDEST)
        return [int(spot) for spot in np.flatnonzero(usable)]

    def _best_guess(
        self, image: Image, intrinsics: Intrinsics, camera: Array, in_view: list[int]
    ) -> Array:
        """Of many errors that a camera might have, the one that puts most outlines on edges."""
        spots, none = self._spots[in_view], np.zeros(len(USUAL_ERRORS))

        def pixels(error: Array = none, way: Array = none[:2]) -> Array:
            return pixels_of(spots + np.append(way, 0), camera, intrinsics, correction(error))

        by_error, by_place = slopes(pixels, none), slopes(lambda way: pixels(way=way), none[:2])
        guesses = np.random.default_rng(0).standard_normal((_GUESSES, len(none)), np.float32)
        scores, search = -_COST_OF_ERROR * (guesses**2).sum(axis=1), self._rough
        for spot, moves in zip(in_view, np.linalg.solve(by_place, by_error) / search.cell):
            fits = search.fits(image, intrinsics, camera, self._spots[spot], self._is_round[spot])
            gains = cv2.blur(np.maximum(fits - _CHANCE_FIT, 0).astype(np.float32), (3, 3))
            xs, ys = (moves @ guesses.T + search.reach).astype(np.float32)
            scores += cv2.remap(gains, xs[None], ys[None], cv2.INTER_LINEAR)[0]
        return np.asarray(guesses[scores.argmax()], float)

    def _find(
        self,
        image: Image,
        intrinsics: Intrinsics,
        camera: Array,
        error: CameraCorrection,
        in_view: list[int],
    ) -> tuple[Array, Array]:
        """The spots that show near where a camera with this `error` has them, and their pixels."""
        search, view = self._fine, (image, intrinsics.corrected(error), camera @ mount_error(error))
        spots, seen = [], []
        for spot, is_round in ((self._spots[n], self._is_round[n]) for n in in_view):
            if (shift := best_shift(search.fits(*view, spot, is_round), _LEAST_FIT)) is not None:
                spots.append(spot)
                seen.append(spot + search.cell * np.array([shift.real, shift.imag, 0]))
        pixels = pixels_of(np.array(seen), camera, intrinsics, error) if seen else np.zeros((0, 2))
        return np.array(spots), pixels


def _explaining(
    spots: Array, pixels: Array, camera: Array, intrinsics: Intrinsics, start: Array
) -> Array:
    def misses(deviations: Array) -> Array:
        return (pixels_of(spots, camera, intrinsics, correction(deviations)) - pixels) / _SCATTER

    return likeliest(misses, start)
