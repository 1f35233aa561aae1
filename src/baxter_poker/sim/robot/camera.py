"""A hand camera: the world's ideal picture in the room's light, through a real lens and sensor."""

from __future__ import annotations

from functools import lru_cache
from typing import Callable

import cv2
import numpy as np

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, Image
from baxter_poker.sim.robot.traits import IDEAL, CameraTraits, Traits
from baxter_poker.sim.world.photography import Photography, grid_pixels
from baxter_poker.sim.world.protocol import World
from baxter_poker.sim.world.scene import GLANCE, Scene, hand_camera
from baxter_poker.table.layout import Side

SENSOR = (1280, 800)
FRAME_PERIOD = 0.2
HAND_INTRINSICS = Intrinsics(
    np.array([[403.1, 0, 651.3], [0, 403.9, 405.8], [0, 0, 1]]),
    np.array([0.029, -0.084, -0.001, 0.003, 0.033]),
)
"""As measured on one real Baxter."""

_NOISE = 3.0  # grey levels
_NOISE_MARGIN = 64


class SimulatedCamera:
    def __init__(
        self,
        world: World,
        scene: Scene,
        side: Side,
        rng: np.random.Generator,
        traits: Traits = IDEAL,
        now: Callable[[], float] = lambda: 0.0,
    ) -> None:
        self._traits = traits.arms[side].camera
        self.intrinsics = HAND_INTRINSICS
        """What it reports in `camera_info`, which is not quite the truth."""
        self._world = world
        self._scene = scene
        self._side: Side = side
        self._rng = rng
        self._now = now
        self._photography = None
        if ambience := scene.room.ambience:
            rays = _rays(grid_pixels(*SENSOR), self._traits)
            self._photography = Photography(world, scene, ambience, hand_camera(side), rays)
        self.covered = False
        self.delivering = True
        self.only_watching = False
        """Whole frames are then small ones enlarged, which the hand watch will shrink again."""

    def capture(self, shrink: int = 1) -> Image:
        """BGR, from the whole sensor, with its sides divided by `shrink`: 1 or `GLANCE`."""
        if self.only_watching and shrink == 1:
            return np.asarray(cv2.resize(self.capture(GLANCE), SENSOR), np.uint8)
        name = hand_camera(self._side, shrink)
        _, _, width, height, focal_length = self._scene.cameras[name]
        if self.covered:
            clean = np.full((height, width, 3), 6, np.uint8)
        else:
            whole, fraction = _distortion_maps(width, height, focal_length, self._traits)
            warped = cv2.remap(self._world.render(name), whole, fraction, cv2.INTER_LINEAR)
            clean = np.asarray(warped, np.uint8)
            if self._photography:
                clean = self._photography.develop(clean, self._now())
        x, y = self._rng.integers(_NOISE_MARGIN, size=2)
        noise = _noise()[y : y + height, x : x + width]
        return np.asarray(cv2.add(clean, noise, dtype=cv2.CV_8U), np.uint8)


@lru_cache(maxsize=None)
def _noise() -> cv2.typing.MatLike:
    """Drawn once, and shifted for each frame: drawing it costs more than rendering."""
    shape = (SENSOR[1] + _NOISE_MARGIN, SENSOR[0] + _NOISE_MARGIN, 3)
    return (
        (np.random.default_rng(0).standard_normal(shape, np.float32) * _NOISE).round().astype("i1")
    )


def true_intrinsics(traits: CameraTraits) -> Intrinsics:
    matrix = HAND_INTRINSICS.matrix * (traits.zoom, traits.zoom, 1)
    matrix[:2, 2] += traits.off_centre
    return Intrinsics(matrix, HAND_INTRINSICS.distortion)


def _rays(pixels: Array, traits: CameraTraits) -> Array:
    """OpenCV's own inversion diverges in the corners of a lens this wide."""
    intrinsics = true_intrinsics(traits)
    scale = intrinsics.matrix.diagonal()[:2]
    rays = np.column_stack([(pixels - intrinsics.matrix[:2, 2]) / scale, np.ones(len(pixels))])
    for _ in range(25):
        rays[:, :2] += 0.25 * (pixels - intrinsics.project(rays)) / scale
    return rays


@lru_cache(maxsize=8)
def _distortion_maps(
    width: int, height: int, focal_length: float, traits: CameraTraits
) -> tuple[cv2.typing.MatLike, cv2.typing.MatLike]:
    """Where in the ideal picture each pixel looks, solved on a coarse grid."""
    cell = 16
    xs, ys = (np.arange(-cell / 2 - 0.5, side + cell, cell) for side in SENSOR)
    rays = _rays(np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2), traits)
    coarse = rays[:, :2] * focal_length + ((width - 1) / 2, (height - 1) / 2)
    grid = coarse.reshape(len(ys), len(xs), 2).astype(np.float32)
    step = cell * width // SENSOR[0]
    fine = cv2.resize(grid, None, fx=step, fy=step)[step:-step, step:-step]
    return cv2.convertMaps(fine[..., 0].copy(), fine[..., 1].copy(), cv2.CV_16SC2)
