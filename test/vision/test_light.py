import numpy as np
import pytest

from baxter_poker.vision.light import balanced, gains


@pytest.mark.parametrize("lamp", [(0.8, 1, 1), (1, 0.9, 0.75), (0.3, 0.33, 0.4)])
def test_a_table_looks_the_same_under_any_lamp(cloth, lamp):
    table = cloth().card("As", (150, 250)).chip("red", (600, 200)).image
    lit = (table * np.array(lamp)).astype(np.uint8)
    assert abs(balanced(lit, gains(lit)).astype(int) - balanced(table, gains(table))).mean() < 3


def test_a_bare_cloth_keeps_its_colour_and_the_dark_stays_dark(cloth):
    blue, green, red = balanced(cloth().image, gains(cloth().image))[0, 0]
    assert green > 1.2 * max(blue, red)
    assert max(gains(np.zeros((9, 9, 3), np.uint8))) <= 4
