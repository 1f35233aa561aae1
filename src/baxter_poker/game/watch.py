"""Noticing a hand over the table: whoever reaches in must cross the edge of the person's zone."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

import cv2
import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.robot.clearance import RADII, sphere_centres
from baxter_poker.robot.geometry import Array, Image, inverse
from baxter_poker.robot.goals import Watch
from baxter_poker.robot.kinematics import measured_arms
from baxter_poker.robot.lens import Lens
from baxter_poker.robot.postures import Pair
from baxter_poker.table.layout import Side, Table, other
from baxter_poker.vision.crossing import CELL, ROWS, Crossing, find_crossing, is_featureless

if TYPE_CHECKING:
    from baxter_poker.vision.crossing import Mask

WATCH_PERIOD = 0.2
EXTRA = "extra"

_WIDTH = 320  # pixels; wider frames are shrunk to about this
_END_MARGIN = 0.1  # of the line, left out at each end in case the table has been pushed
_WIDEST_ANGLE = math.radians(62)  # off the axis; beyond it a lens's calibration means nothing
_LONGEST_STRIDE = 0.15  # of the other arm between two frames of one watch
_CHECK_MARK_RADIUS = 0.03  # small, so that a hand on it still shows
_SHORTEST_LINE = 50  # pixels
_LARGEST_PIXEL, _SMALLEST_REGION = 100_000, 1000


class Strip:
    """The table on both sides of the line, as a picture with square pixels."""

    def __init__(self, table: Table) -> None:
        right, left = table.surface.y
        margin = min(_END_MARGIN, (left - right) / 4)
        self.size = (round((left - right - 2 * margin) / CELL), ROWS)
        near = table.line_x(right + margin) - CELL * (ROWS - 1) / 2
        slant = table.line_x(CELL) - table.line_x(0)
        self.to_base = np.array(
            [[slant, CELL, near], [CELL, 0, right + margin], [0, 0, table.surface.z], [0, 0, 1]]
        )
        """From (column, row, 1) to (x, y, z, 1)."""
        columns, rows = np.meshgrid(*map(np.arange, self.size))
        self.cells = np.stack([columns, rows, np.ones_like(rows)], -1).astype(np.float32)


class HandWatch:
    """With the camera of an arm that is at rest."""

    def __init__(self, urdf: str, table: Table) -> None:
        self._arms = measured_arms(urdf, table)
        self.strip = Strip(table)
        self._cup_radius = table.arms.cup_diameter
        self._card_radius = math.hypot(table.cards.width, table.cards.length) / 2
        z, spots = table.surface.z, table.named_spots().values()
        check_mark = (*table.spots.check, z, _CHECK_MARK_RADIUS)
        self._pieces = np.array([check_mark, *((s.x, s.y, z, self._card_radius) for s in spots)])
        self._last_seen: dict[Side, Array] = {}

    def judge(self, side: Side, image: Image, lens: Lens, joints: Pair) -> Watch:
        """`joints` are both arms' measured angles as the frame arrives."""
        crossing, _ = self.examine(side, image, lens, joints)
        return Watch(side, bool(crossing.intruder.any()), crossing.blind)

    def examine(self, side: Side, image: Image, lens: Lens, joints: Pair) -> tuple[Crossing, Mask]:
        """What lies behind a verdict, and which pixels of the strip could be seen."""
        times = max(image.shape[1] // _WIDTH, 1)
        image, lens = _shrunk(image, times), self._arms[side].lens(lens).shrunk(times)
        tip = self._arms[side].tip(joints[side])
        from_base = inverse(tip @ self._arms[side].camera_on_tip)[:3]
        to_camera = from_base @ self.strip.to_base
        xs, ys = cv2.initUndistortRectifyMap(
            *lens, np.linalg.inv(to_camera), np.eye(3), self.strip.size, cv2.CV_32FC1
        )
        own_cup = [*tip[:3, 3], self._cup_radius]
        spheres = np.vstack([own_cup, self._pieces, self._sweep(other(side), joints[other(side)])])
        spheres[:, :3] = spheres[:, :3] @ from_base[:, :3].T + from_base[:, 3]
        in_sight = _in_sight(self.strip.cells @ to_camera.T.astype(np.float32), spheres)
        return _look(image, np.dstack([xs, ys]), in_sight)

    def _sweep(self, side: Side, angles: Array) -> Array:
        """Spheres (x, y, z, radius) round an arm and its load, now and since the last frame.

        A frame is older than the angles that come with it, by anything up to a period.
        """
        frames = self._arms[side].frames(angles)
        centres = np.vstack([sphere_centres(frames), frames[8, :3, 3]])
        now = np.column_stack([centres, [*RADII, self._card_radius]])
        before, self._last_seen[side] = self._last_seen.get(side, now), now
        if np.linalg.norm(now - before, axis=1).max() > _LONGEST_STRIDE:
            return now
        return np.vstack([now, before])


class FixedWatch:
    """With a lab's own camera above the line, from where no arm is ever in the way."""

    def __init__(self, region: str, table: Table) -> None:
        """`region` has the pixels x y of the person's zone's corners, the line's ends first."""
        (right, left), far = table.surface.y, table.surface.x[1]
        line = [(table.line_x(y), y) for y in (left, right)]
        zone = np.array([*line, (far, right), (far, left)], np.float32)
        to_picture = cv2.getPerspectiveTransform(zone, _corners(region))
        strip = Strip(table)
        rays = strip.cells @ (to_picture @ strip.to_base[[0, 1, 3]]).T
        self._pixels = rays[..., :2] / rays[..., 2:]

    def judge(self, image: Image) -> Watch:
        pixels_a_cell = np.linalg.norm(np.diff(self._pixels, axis=0), axis=-1).min()
        times = int(np.clip(pixels_a_cell, 1, min(image.shape[:2])))
        pixels = (self._pixels + 0.5) / times - 0.5
        crossing, _ = _look(_shrunk(image, times), pixels, np.ones(pixels.shape[:2], bool))
        return Watch(EXTRA, bool(crossing.intruder.any()), crossing.blind)


def _look(image: Image, pixels: Array, in_sight: Mask) -> tuple[Crossing, Mask]:
    """`pixels` says where in the image each pixel of the strip is."""
    inside = (pixels >= 0) & (pixels <= np.subtract(image.shape[1::-1], 1))
    # An uncalibrated camera reports a lens of zeros, which puts the whole strip on one pixel.
    usable = np.ptp(pixels[0], axis=0).max() > _SHORTEST_LINE and not is_featureless(image)
    seen = in_sight & inside[..., 0] & inside[..., 1] & usable
    strip = cv2.remap(image, pixels.astype(np.float32), np.empty(0), cv2.INTER_LINEAR)
    return find_crossing(np.asarray(strip, np.uint8), seen), seen


def _in_sight(points: Array, spheres: Array) -> Mask:
    """Which points a camera at the origin faces, with no sphere on the way to them."""
    coarse = points[::2, ::2]  # the spheres are a loose fit anyway
    rays = coarse.reshape(-1, 3).T
    rays = rays / np.sqrt((rays * rays).sum(axis=0))
    centres, radii = spheres[:, :3], spheres[:, 3]
    tangents = np.sqrt(np.maximum((centres * centres).sum(axis=1) - radii**2, 0))
    hidden = centres.astype(np.float32) @ rays > tangents[:, None].astype(np.float32)
    clear = (rays[2] > math.cos(_WIDEST_ANGLE)) & ~hidden.any(axis=0)
    rows, columns = points.shape[:2]
    return np.asarray(clear.reshape(coarse.shape[:2]).repeat(2, 0).repeat(2, 1)[:rows, :columns])


def _shrunk(image: Image, times: int) -> Image:
    if times == 1:
        return image
    small = cv2.resize(image, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8)


def _corners(region: str) -> cv2.typing.MatLike:
    try:
        numbers = [float(word) for word in re.findall(r"[^\s,;()\[\]]+", region)]
    except ValueError:
        numbers = []
    if len(numbers) == 8 and all(abs(number) < _LARGEST_PIXEL for number in numbers):
        corners = np.array(numbers, np.float32).reshape(4, 2)
        if cv2.isContourConvex(corners) and cv2.contourArea(corners) >= _SMALLEST_REGION:
            return corners
    raise InputError(
        f"extra_region {region!r} is not four corners in order; give eight numbers, the pixels x y"
        " of the line's two ends and then on round the person's zone"
    )
