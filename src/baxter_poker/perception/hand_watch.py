"""Noticing a hand over the table: whoever reaches in must cross the edge of the person's zone."""

from __future__ import annotations

import math
import re
from typing import Callable, NamedTuple

import cv2
import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.geometry.clearance import RADII, sphere_centres
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import Pair, measured_arms
from baxter_poker.geometry.poses import Array, Image, inverse
from baxter_poker.interfaces.observations import Watch
from baxter_poker.perception.watch_regions import (
    CURTAIN_LINE,
    Patch,
    apron_of,
    curtain_of,
    strip_of,
)
from baxter_poker.table.layout import SIDES, Side, Table, other
from baxter_poker.vision.approach import Approach
from baxter_poker.vision.crossing import CELL, Crossing, Grain, Mask, find_crossing, is_featureless
from baxter_poker.vision.curtain import Curtain

WATCH_PERIOD = 0.2
EXTRA = "extra"

_WIDTH = 320  # pixels; wider frames are shrunk to about this
_MAYBE_OFF_THE_TABLE = 16  # columns of the strip, for a camera that may be 3 degrees askew
_MAYBE_THE_ARM = 3  # pixels of the curtain, for the same
_AT_REST = 0.03  # metres
_WIDEST_ANGLE = math.radians(62)  # off the axis; beyond it a lens's calibration means nothing
_LONGEST_STRIDE = 0.15  # of the other arm between two frames of one watch
_CHECK_MARK_RADIUS = 0.03  # small, so that a hand on it still shows
_SHORTEST_LINE = 50  # pixels
_LARGEST_PIXEL, _SMALLEST_REGION = 100_000, 1000
_HAND, _BLIND, _CLEAR = (0, 0, 255), (0, 220, 255), (0, 220, 0)


class _View(NamedTuple):
    image: Image
    intrinsics: Intrinsics
    from_base: Array
    spheres: Array
    """What belongs before the table, in the camera's frame."""

    def of(self, patch: Patch) -> tuple[Array, Mask]:
        """Where in the image each of its pixels is, and whether nothing is in the way."""
        to_camera = self.from_base @ patch.to_base
        xs, ys = cv2.initUndistortRectifyMap(
            *self.intrinsics, np.linalg.inv(to_camera), np.eye(3), patch.size, cv2.CV_32FC1
        )
        points = patch.cells @ to_camera.T.astype(np.float32)
        return np.dstack([xs, ys]), _in_sight(points, self.spheres)


class HandWatch:
    """With the camera of an arm that is at rest. `joints` are as measured when a frame arrives."""

    def __init__(self, urdf: str, table: Table) -> None:
        self._arms, self._measured = measured_arms(urdf, table), table.robot
        self.strip, self._apron = strip_of(table), apron_of(table)
        self._curtains = {side: curtain_of(table, side) for side in SIDES}
        self._grains = {side: Grain(self.strip.size[0]) for side in SIDES}
        askew = {side: 0 if table.robot.arm(side).camera else _MAYBE_THE_ARM for side in SIDES}
        self._rooms = {s: Curtain(*self._curtains[s].size, CURTAIN_LINE, askew[s]) for s in SIDES}
        self._rests = dict(zip(SIDES, (table.arms.rest_left, table.arms.rest_right)))
        self._aprons = {side: Approach(*self._apron.size) for side in SIDES}
        self._cup_radius = table.arms.cup_diameter
        self._card_radius = table.cards.radius
        z, spots = table.surface.z, table.named_spots().values()
        check_mark = (*table.spots.check, z, _CHECK_MARK_RADIUS)
        self._pieces = np.array([check_mark, *((s.x, s.y, z, self._card_radius) for s in spots)])
        self._last_seen: dict[Side, Array] = {}

    def guard(self, side: Side, image: Image, intrinsics: Intrinsics, joints: Pair) -> Watch:
        """For each frame while the other arm works: the strip, and changes where that fails."""
        view = self._view(side, image, intrinsics, joints)
        crossing, seen = self._on_the_strip(side, view)
        if crossing.blind:
            return Watch(side, bool(crossing.intruder.any()), blind=True)
        coming = (self._on_the_apron(side, view, seen), self._in_the_curtain(side, view))
        return Watch(side, bool(crossing.intruder.any()) or any(coming))

    def could_learn_the_room(self, side: Side, joints: Callable[[Side], Array]) -> bool:
        """Whether this camera has yet to see the room, and is where it will watch from."""
        if self._rooms[side].is_known:
            return False
        return math.dist(self._arms[side].tip(joints(side))[:3, 3], self._rests[side]) < _AT_REST

    def learn_the_room(
        self, side: Side, image: Image, intrinsics: Intrinsics, joints: Pair
    ) -> None:
        """Before the camera's first watch, so that a hand which is in by then shows as a change."""
        view = self._view(side, image, intrinsics, joints)
        crossing, _ = self._on_the_strip(side, view)
        if not (crossing.blind or crossing.intruder.any()):
            self._in_the_curtain(side, view)

    def look_away(self) -> None:
        """Call when frames have stopped for a while, in which the person may have played."""
        for apron in self._aprons.values():
            apron.look_away()

    def judge(
        self, side: Side, image: Image, intrinsics: Intrinsics, joints: Pair, speck: float = 0
    ) -> Watch:
        """Only the strip, which needs no earlier frame. A hand is more than a `speck`, in m²."""
        crossing, _ = self._on_the_strip(side, self._view(side, image, intrinsics, joints))
        return Watch(side, bool(crossing.intruder.sum() * CELL**2 > speck), crossing.blind)

    def _on_the_strip(self, side: Side, view: _View) -> tuple[Crossing, Mask]:
        pixels, in_sight = view.of(self.strip)
        if self._measured.arm(side).camera is None:
            from_the_far_end = in_sight if side == "left" else in_sight[:, ::-1]
            from_the_far_end[:, :_MAYBE_OFF_THE_TABLE] = False
        return _look(view.image, pixels, in_sight, self._grains[side])

    def _on_the_apron(self, side: Side, view: _View, strip_seen: Mask) -> bool:
        hidden = cv2.resize((~strip_seen[:1]).astype(np.uint8), (self._apron.size[0], 1))[0] > 0
        return self._aprons[side].shows_a_hand(*_redrawn(view.image, *view.of(self._apron)), hidden)

    def _in_the_curtain(self, side: Side, view: _View) -> bool:
        return self._rooms[side].shows_a_hand(*_redrawn(view.image, *view.of(self._curtains[side])))

    def _view(self, side: Side, image: Image, intrinsics: Intrinsics, joints: Pair) -> _View:
        times, arm = max(image.shape[1] // _WIDTH, 1), self._arms[side]
        tip = arm.tip(joints[side])
        from_base = inverse(tip @ arm.camera_on_tip)[:3]
        own_cup = [*tip[:3, 3], self._cup_radius]
        spheres = np.vstack([own_cup, self._pieces, self._sweep(other(side), joints[other(side)])])
        spheres[:, :3] = spheres[:, :3] @ from_base[:, :3].T + from_base[:, 3]
        return _View(
            _shrunk(image, times), arm.intrinsics(intrinsics).shrunk(times), from_base, spheres
        )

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
        self._corners = _corners(region)
        to_picture = cv2.getPerspectiveTransform(zone, self._corners)
        strip = strip_of(table)
        rays = strip.cells @ (to_picture @ strip.to_base[[0, 1, 3]]).T
        self._pixels = rays[..., :2] / rays[..., 2:]
        self._grain = Grain(strip.size[0])

    def judge(self, image: Image) -> Watch:
        """The picture is first shrunk to the strip's scale, so that fine grain averages out."""
        size = np.array(image.shape[1::-1])
        along, across = (np.abs(np.diff(self._pixels, axis=n)).mean(axis=(0, 1)) for n in (1, 0))
        shrunk = np.ceil(size / np.clip(np.maximum(along, across), 1, None)).astype(int)
        small = np.asarray(
            cv2.resize(image, shrunk.tolist(), interpolation=cv2.INTER_AREA), np.uint8
        )
        pixels = (self._pixels + 0.5) * shrunk / size - 0.5
        crossing, _ = _look(small, pixels, np.ones(pixels.shape[:2], bool), self._grain)
        return Watch(EXTRA, bool(crossing.intruder.any()), crossing.blind)

    def drawn_on(self, image: Image, verdict: Watch) -> Image:
        """A copy with the person's zone in white, and the watched strip in its verdict's colour."""
        colour = _HAND if verdict.hand else _BLIND if verdict.blind else _CLEAR
        strip, copy = self._pixels[[0, 0, -1, -1], [0, -1, -1, 0]], image.copy()
        for outline, ink in ((self._corners, (255, 255, 255)), (strip, colour)):
            cv2.polylines(copy, [outline.astype(np.int32)], True, ink, 1 + len(image) // 400)
        return copy


def _redrawn(image: Image, pixels: Array, in_sight: Mask) -> tuple[Image, Mask]:
    """A patch's picture, and which of its pixels could be seen."""
    inside = (pixels >= 0) & (pixels <= np.subtract(image.shape[1::-1], 1))
    picture = cv2.remap(image, pixels.astype(np.float32), np.empty(0), cv2.INTER_LINEAR)
    return np.asarray(picture, np.uint8), in_sight & inside[..., 0] & inside[..., 1]


def _look(image: Image, pixels: Array, in_sight: Mask, grain: Grain) -> tuple[Crossing, Mask]:
    """`pixels` says where in the image each pixel of the strip is."""
    # An uncalibrated camera reports a lens of zeros, which puts the whole strip on one pixel.
    strip, seen = _redrawn(
        image, pixels, in_sight & (np.ptp(pixels[0], axis=0).max() > _SHORTEST_LINE)
    )
    if is_featureless(image):
        return find_crossing(strip, seen)._replace(blind=True), seen
    return find_crossing(strip, seen, grain), seen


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
        f"the region {region!r} is not four corners in order; give eight numbers, the pixels x y"
        " of the line's two ends and then on round the person's zone"
    )
