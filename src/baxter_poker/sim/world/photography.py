"""A room's light and a camera's response to it, laid over a clean rendering.

Shadows and glare are worked out on the table's plane, so they stay put as the camera moves. They
are soft, so a coarse grid will do, which costs far less than an engine's own shadows.
"""

from __future__ import annotations

import math

import cv2
import numpy as np

from baxter_poker.geometry.poses import Array, Image, pose
from baxter_poker.sim.world.protocol import World
from baxter_poker.sim.world.room import Ambience
from baxter_poker.sim.world.scene import Scene
from baxter_poker.table.layout import SIDES

GRID = (64, 40)

_LUMA = np.array([0.114, 0.587, 0.299])
_METERED_MEAN = 70  # grey levels
_MOST_GAIN, _BRIGHTEST = 2.0, 1.8  # of the automatic exposure; and of that times the light
_UNIT_GAIN = 100  # in a picture of gains
_ARM_LINKS = [f"{s}_{part}" for s in SIDES for part in ("lower_forearm", "wrist", "hand")]
_ARM_RADIUS, _HAND_RADIUS = 0.06, 0.035
_PENUMBRA, _HIGHEST_CASTER = 0.15, 1.0  # for each metre of height; metres
_SHADOWS_WANDER = 0.3  # metres, for a drift of 1


class Photography:
    def __init__(
        self, world: World, scene: Scene, ambience: Ambience, camera: str, rays: Array
    ) -> None:
        """`rays` has a direction in the camera's frame for each cell of `GRID`, row by row."""
        self._world, self._scene, self._ambience = world, scene, ambience
        self._camera = scene.cameras[camera]
        self._rays = (rays / np.linalg.norm(rays, axis=1, keepdims=True)).T.astype(np.float32)
        self._vignette = _vignette(ambience.vignetting)
        self._fading = ambience.saturation * np.eye(3) + (1 - ambience.saturation) * _LUMA
        self._hand = _along_the_hand(scene)

    def develop(self, clean: Image, seconds: float) -> Image:
        """BGR, as the camera delivers it so long into the game."""
        room, size = self._ambience, clean.shape[1::-1]
        drift = room.drift * math.sin(room.phase + math.tau * seconds / room.period)
        tint = np.array([room.blue * (1 - drift / 4), 1, room.red * (1 + drift / 4)]).clip(0.7, 1.3)
        level = min(max(room.level * (1 - drift), 1 / 3), 2)
        shade, glare = self._on_the_table(drift)
        gains = (shade * self._vignette)[..., None] * tint
        veil = (255 * glare * self._vignette)[..., None] * tint
        faded = cv2.transform(clean, self._fading)
        metered = cv2.resize(faded, GRID, interpolation=cv2.INTER_NEAREST) * gains + veil
        mean = max(float(metered.mean(axis=(0, 1)) @ _LUMA), 1)
        exposure = min(_METERED_MEAN / mean, level * _MOST_GAIN, _BRIGHTEST)
        gains, veil = (
            cv2.resize(cv2.convertScaleAbs(field, alpha=exposure), size)
            for field in (gains * _UNIT_GAIN, veil)
        )
        return np.asarray(cv2.add(cv2.multiply(faded, gains, scale=1 / _UNIT_GAIN), veil), np.uint8)

    def _on_the_table(self, drift: float) -> tuple[Array, Array]:
        """For each cell: the share of the light that reaches what it shows, and the glare there."""
        room, z = self._ambience, self._scene.table_z
        mount, *arms = self._world.link_poses([self._camera.link, *_ARM_LINKS])
        eye = (mount @ self._camera.pose).astype(np.float32)
        rays = eye[:3, :3] @ self._rays
        downward = np.clip(-5 * rays[2], 0, 1)  # nothing is laid over the horizon
        x, y = eye[:2, 3:] + rays[:2] * (eye[2, 3] - z) / np.maximum(-rays[2], 0.01)
        shade = 1 - room.cast * self._cast(np.array(arms)[:, :3, 3], x, y)
        for band in room.shadows:
            away = (x - band.x) * math.cos(band.heading) + (y - band.y) * math.sin(band.heading)
            shade *= 1 - band.depth * _bell(((away - _SHADOWS_WANDER * drift) / band.width) ** 2)
        mirrored = np.array([*room.lamp[:2], 2 * z - room.lamp[2]]) - eye[:3, 3]
        squared_angles = 2 - 2 * (mirrored / np.linalg.norm(mirrored)) @ rays
        glare = room.glare * _bell(squared_angles / room.gloss**2) * shade * downward
        return (1 - (1 - shade) * downward).reshape(GRID[::-1]), glare.reshape(GRID[::-1])

    def _cast(self, arms: Array, x: Array, y: Array) -> Array:
        """From 0 to 1: how far each point is in the shadow of an arm or of the person's hand."""
        centres = np.vstack([arms, (self._hand @ self._world.hand_pose().T)[:, :3]])
        radii = np.repeat([_ARM_RADIUS, _HAND_RADIUS], [len(arms), len(self._hand)])
        heights = centres[:, 2] - self._scene.table_z
        casts = (heights > 0) & (heights < _HIGHEST_CASTER)
        centres, radii, heights = centres[casts], radii[casts, None], heights[casts, None]
        way = np.array(self._scene.room.light.direction)
        spots = (centres[:, :2] - heights * way[:2] / way[2]).astype(np.float32)
        widths = (radii + _PENUMBRA * heights).astype(np.float32)
        squares = ((x - spots[:, :1]) ** 2 + (y - spots[:, 1:]) ** 2) / widths**2
        return np.asarray(1 - (1 - _bell(squares) * (radii / widths).astype(np.float32)).prod(0))


def grid_pixels(width: int, height: int) -> Array:
    """The middle of each cell of `GRID` in a picture of that size, row by row."""
    xs, ys = ((np.arange(n) + 0.5) * side / n - 0.5 for n, side in zip(GRID, (width, height)))
    return np.asarray(np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2))


def _bell(squares: Array) -> Array:
    return np.asarray(np.exp(-np.minimum(squares, 20)))


def _vignette(at_the_sides: float) -> Array:
    """Beyond the sides it falls steeply, and the corners are black."""
    half = np.array(GRID) / 2
    radii = np.linalg.norm(grid_pixels(*GRID) + 0.5 - half, axis=1) / half[0]
    gains = (1 - at_the_sides * radii**2) * np.clip((1.15 - radii) / 0.13, 0, 1)
    return np.asarray(gains.reshape(GRID[::-1]))


def _along_the_hand(scene: Scene) -> Array:
    """Points (x, y, z, 1) in the hand's frame, down the axis of each of its larger parts."""
    points = []
    for shape in scene.hand:
        if shape.size[0] > _HAND_RADIUS / 2:
            length = shape.size[-1]
            steps = np.arange(-length / 2, length / 2, 2 * _HAND_RADIUS)
            points += [pose(shape.xyz, shape.rpy) @ (0, 0, step, 1) for step in steps]
    return np.array(points)
