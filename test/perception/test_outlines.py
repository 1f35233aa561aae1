import cv2
import numpy as np
import pytest

from baxter_poker.perception.outlines import best_shift, circles, edges_of, fits_of


@pytest.mark.parametrize("light", [1, 0.15])
def test_a_faint_disc_is_found_in_bright_light_and_in_dim(light):
    picture = cv2.circle(np.full((61, 61, 3), 60, np.float32), (33, 28), 15, (72,) * 3, -1)
    picture += np.random.default_rng(0).normal(0, 1, picture.shape)
    shift = best_shift(fits_of(edges_of(light * picture), circles([15]), reach=8), least_fit=0.5)
    assert shift == pytest.approx(3 - 2j, abs=0.3)
