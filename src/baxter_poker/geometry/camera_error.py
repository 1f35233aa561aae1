"""How wrong a hand camera may be, and working out how wrong it is."""

from __future__ import annotations

from typing import Callable

import numpy as np

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import mount_error
from baxter_poker.geometry.poses import Array, inverse
from baxter_poker.table.layout import CameraCorrection, MeasuredArm

USUAL_ERRORS = np.array([*[0.003] * 3, *[1.2] * 3, 0.012, 0.012, 0.012])
"""The standard deviation among Baxters of each number in a `CameraCorrection`."""

_HOVERING_ERROR = 0.013  # 4 mm, and 2 degrees, 8 pixels and 2% from 15 cm up
_CALIBRATED_ERROR = 0.002
_FURTHEST_PIECE = 0.02  # from its spot; anything further may be its neighbour
_NUDGE = 1e-3
_ROUNDS = 6


def hovering_error(arm: MeasuredArm) -> float:
    """The most, in metres, by which this arm's camera misplaces a piece under its cup."""
    return _CALIBRATED_ERROR if arm.camera else _HOVERING_ERROR


def corrections(miss: Array, arm: MeasuredArm) -> list[Array]:
    """How far to move a pick, at each try, for a piece that the camera saw `miss` from its spot."""
    length, none = float(np.linalg.norm(miss)), np.zeros(3)
    if not 0 < length < _FURTHEST_PIECE + hovering_error(arm) / 2:
        return [none]
    if arm.camera:
        return [miss, none]  # the table file, in case it was the camera that erred
    # First only what the camera's error cannot explain. Wherever the piece truly is, that brings
    # the cup no further from it, so errors do not build up as chips go to and fro.
    return [miss * max(1 - hovering_error(arm) / length, 0), miss, miss / 2]


def correction(deviations: Array) -> CameraCorrection:
    """From numbers that count in `USUAL_ERRORS`."""
    x, y, z, about_x, about_y, about_z, zoom, across, down = (deviations * USUAL_ERRORS).tolist()
    return CameraCorrection((x, y, z), (about_x, about_y, about_z), 1 + zoom, (across, down))


def pixels_of(
    points: Array, camera: Array, intrinsics: Intrinsics, error: CameraCorrection
) -> Array:
    """Where `points` appear to a camera that has this `error`, given its reported pose and lens."""
    from_base = inverse(camera @ mount_error(error))
    return intrinsics.corrected(error).project(points @ from_base[:3, :3].T + from_base[:3, 3])


def slopes(function: Callable[[Array], Array], at: Array) -> Array:
    """The derivatives of `function`, along a new last axis."""
    here = function(at)
    changes = [function(at + step) - here for step in _NUDGE * np.eye(len(at))]
    return np.asarray(np.stack(changes, -1) / _NUDGE)


def likeliest(misses: Callable[[Array], Array], start: Array) -> Array:
    """The deviations that best explain some sightings, by Gauss-Newton with Cauchy's loss.

    `misses` gives an (x, y) for each. They and the deviations count in standard deviations, so
    that what the sightings leave open stays near zero, and a wild sighting counts for little.
    """
    deviations = start
    for tolerance in np.geomspace(8, 2, _ROUNDS):
        now = misses(deviations)
        weights = (1 / (1 + (now**2).sum(axis=1) / tolerance**2)).repeat(2)
        jacobian = slopes(misses, deviations).reshape(-1, len(start))
        curvature = jacobian.T * weights @ jacobian + np.eye(len(start))
        gradient = jacobian.T @ (weights * now.ravel()) + deviations
        deviations = deviations - np.linalg.solve(curvature, gradient)
    return deviations
