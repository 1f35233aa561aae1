import cmath

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.vision.poses import Pose, Window
from baxter_poker.vision.pyramid import Pyramid

poses = st.builds(
    Pose,
    st.complex_numbers(max_magnitude=1000),
    st.builds(cmath.rect, st.floats(5, 500), st.floats(-3, 3)),
)


@given(poses, poses)
def test_the_step_to_a_pose_arrives_there(start, end):
    assert start.moved(start.step_to(end)) == pytest.approx(end, abs=1e-6)


@pytest.mark.parametrize("quarters", range(4))
def test_a_crop_is_upright_however_the_picture_is_turned(quarters):
    picture = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8)
    pose = Pose(3.5 + 3.5j, 8j * (-1j) ** quarters)
    crop = Window(4, 8, 8).cut(np.rot90(picture, quarters).copy(), pose)
    assert np.array_equal(crop, picture[:, 2:6])


def test_a_large_thing_is_cut_from_a_smaller_level_in_the_same_place():
    picture = np.zeros((256, 256, 3), np.uint8)
    picture[128:, ::2] = 200  # stripes, which would alias at full size
    [crop] = Pyramid(picture).crops(Window(8, 8, 8), [Pose(127.5 + 127.5j, 64j)])
    assert (crop[:4] == 0).all()
    assert (crop[4:] == 100).all()
