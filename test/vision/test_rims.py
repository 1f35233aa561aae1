import cmath

import cv2
import numpy as np
import pytest

from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import RADII, Rim, unrolled

SLANTED = Rim(300 + 200j, 30 + 10j, 3 - 5j)


def test_a_step_leads_to_the_other_ellipse():
    other = Rim(310 + 190j, -5 + 36j, 4 + 2j)
    reached = SLANTED.moved(SLANTED.step_to(other))
    for turn in (cmath.rect(1, angle) for angle in range(6)):
        point = reached.centre + reached.radius * turn + reached.squash * turn.conjugate()
        assert abs(other.offset_of(point)) == pytest.approx(1)


def test_a_turned_rim_is_the_same_ellipse():
    assert SLANTED.step_to(SLANTED.turned(2)) == pytest.approx((0,) * 5, abs=1e-9)


@pytest.mark.parametrize("radius", [20, 150])
def test_an_ellipse_unrolls_to_a_straight_edge(radius):
    image = np.zeros((500, 500, 3), np.uint8)
    cv2.ellipse(image, ((250, 240), (2.4 * radius, 1.6 * radius), 30), (255, 255, 255), -1)
    rim = Rim(250 + 240j, radius, cmath.rect(0.2 * radius, np.radians(60)))
    [picture] = unrolled(Pyramid(image), [rim])
    assert picture[RADII < 0.9].min() > 240
    assert picture[RADII > 1.12].max() < 15
