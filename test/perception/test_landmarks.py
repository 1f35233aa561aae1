import cv2
import numpy as np
import pytest

from baxter_poker.geometry.camera_error import pixels_of
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import mount_error
from baxter_poker.geometry.poses import inverse
from baxter_poker.perception.landmarks import Landmarks
from baxter_poker.robot.calibration.mat import Mat, extent
from baxter_poker.robot.planning.postures import cup_down
from baxter_poker.table.layout import CameraCorrection

LENS = Intrinsics(np.array([[400.0, 0, 640], [0, 400, 400], [0, 0, 1]]), np.zeros(5))
ASKEW = CameraCorrection((0.003, -0.002, 0), (1.4, -1.4, 0.5), 1.02, (-0.015, -0.012))
SCALE = 1500


def photograph_the_mat(table, camera):
    left, top, _, _ = extent(table)
    to_base = [[0, 1 / SCALE, top], [1 / SCALE, 0, left], [0, 0, table.surface.z], [0, 0, 1]]
    warp = LENS.corrected(ASKEW).matrix @ inverse(camera @ mount_error(ASKEW))[:3] @ to_base
    mat = cv2.blur(np.asarray(Mat(table, SCALE).picture), (3, 3))
    return cv2.warpPerspective(mat, warp, (1280, 800), borderValue=(40, 60, 40))


@pytest.mark.parametrize("height", [0.2, 0.35])
def test_the_printed_mat_shows_how_wrong_a_camera_is(table, height):
    camera = cup_down(0.62, -0.1, table.surface.z + height)
    found = Landmarks(table).register(photograph_the_mat(table, camera), LENS, camera, rounds=2)
    truth = pixels_of(found.spots, camera, LENS, ASKEW)
    assert len(found.spots) >= 6
    assert np.abs(pixels_of(found.spots, camera, LENS, CameraCorrection()) - truth).max() > 15
    assert np.abs(pixels_of(found.spots, camera, LENS, found.error) - truth).max() < 2.5


def test_a_bare_cloth_leaves_the_camera_as_it_is_reported(table):
    cloth = np.random.default_rng(0).normal(60, 4, (800, 1280, 3)).astype(np.uint8)
    found = Landmarks(table).register(cloth, LENS, cup_down(0.62, 0, table.surface.z + 0.4))
    assert (len(found.spots), found.error) == (0, CameraCorrection())
