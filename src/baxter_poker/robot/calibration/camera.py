"""A hand camera's mount and lens, from views of the table's marks.

Turning the hand tells the mount's error from the table's, and tilting and raising it tell the
lens's from the mount's.
"""

from __future__ import annotations

import math
from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.errors import PokerError
from baxter_poker.geometry.camera_error import USUAL_ERRORS, correction, likeliest, pixels_of
from baxter_poker.geometry.clearance import HANDS_APART, Clearance
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import JOINTS, Arm, untucked
from baxter_poker.geometry.poses import Array, inverse, pose
from baxter_poker.perception.landmarks import Registration
from baxter_poker.robot.calibration.marks import marks
from baxter_poker.robot.planning.postures import Postures, cup_down
from baxter_poker.table.layout import CameraCorrection, Side, Table

_VIEWPOINTS = (
    # The camera's distance from the middle of the marks, and its roll, pitch and yaw in degrees.
    (0.36, 0, 0, 0),
    (0.24, 18, 0, 70),
    (0.33, 0, -15, 95),
    (0.20, 0, 0, 0),
    (0.30, -20, 0, -60),
    (0.24, 0, -20, -95),
    (0.34, 15, -12, -20),
)
_DEPTH_AMONG_THE_SPOTS = -0.03  # from the board, so that a tilted hand stays out of the zone
_JOINT_ERROR, _TABLE_ERROR = 0.003, 0.003  # standard deviations, in radians and in metres
_SCATTER = 1.0  # pixels
_FEWEST_VIEWS, _FEWEST_SPOTS = 4, 4
_MOST_MISS = 3.0  # pixels


class View(NamedTuple):
    angles: Array
    intrinsics: Intrinsics
    """As reported."""
    seen: Registration


class CameraFit(NamedTuple):
    correction: CameraCorrection
    views: int
    sightings: int
    miss_before: float
    """The median, in pixels, between where a mark was seen and where it was expected."""
    miss_after: float


def viewpoints(postures: Postures, side: Side) -> list[Array]:
    """The angles for those that this arm can take, while the other rests."""
    table, arm = postures.table, postures.arms[side]
    clearance = Clearance(postures.arms, table, postures.rest, HANDS_APART)
    middle = cup_down(*_among_the_spots(table, side), table.surface.z)
    found = []
    for distance, *degrees in _VIEWPOINTS:
        roll, pitch, yaw = map(math.radians, degrees)
        camera = middle @ pose(rpy=(roll, pitch, 0)) @ pose((0, 0, -distance), (0, 0, yaw))
        angles = arm.solve(camera @ inverse(arm.camera_on_tip), untucked(side))
        if angles is not None and not clearance.obstacle({side: angles}):
            found.append(angles)
    return found


def fit_camera(arm: Arm, views: Sequence[View]) -> CameraFit:
    """Errors of the arm's joints and of the table's place are fitted too, and then set aside."""
    views = [view for view in views if len(view.seen.spots) >= _FEWEST_SPOTS]
    if len(views) < _FEWEST_VIEWS:
        raise PokerError(
            f"it found the marks in {len(views)} views, and needs {_FEWEST_VIEWS}; "
            "uncover it, light the table and clear the marks"
        )
    splits = np.cumsum([len(USUAL_ERRORS), len(JOINTS)])

    def misses(deviations: Array) -> Array:
        own, joints, table = np.split(deviations, splits)
        error, gaps = correction(own), []
        for angles, intrinsics, seen in views:
            camera = arm.camera(angles + _JOINT_ERROR * joints)
            spots = seen.spots + _TABLE_ERROR * table
            gaps.append(pixels_of(spots, camera, intrinsics, error) - seen.pixels)
        return np.asarray(np.concatenate(gaps) / _SCATTER)

    none = np.zeros(splits[-1] + 3)
    found = likeliest(misses, likeliest(misses, none))
    before, after = (_SCATTER * np.linalg.norm(misses(at), axis=1) for at in (none, found))
    if np.median(after) > _MOST_MISS:
        raise PokerError(
            f"its views disagree by {np.median(after):.0f} pixels; "
            "check that the mat lies flat and has not moved, and that the camera is not loose"
        )
    medians = (round(float(np.median(pixels)), 2) for pixels in (before, after))
    return CameraFit(_rounded(correction(found[: splits[0]])), len(views), len(after), *medians)


def _among_the_spots(table: Table, side: Side) -> tuple[float, float]:
    """Towards that arm's own marks, or its resting place if it has no gripper and so no marks."""
    rest = table.arms.rest_left if side == "left" else table.arms.rest_right
    own = [mark.at[1] for mark in marks(table) if mark.side == side] or [rest[1]]
    return table.spots.board[2][0] + _DEPTH_AMONG_THE_SPOTS, float(np.mean([*own, rest[1]]))


def _rounded(camera: CameraCorrection) -> CameraCorrection:
    x, y, z = np.round(camera.shift, 4).tolist()
    about_x, about_y, about_z = np.round(camera.turn, 2).tolist()
    across, down = np.round(camera.centre, 4).tolist()
    zoom = round(camera.zoom, 4)
    return CameraCorrection((x, y, z), (about_x, about_y, about_z), zoom, (across, down))
