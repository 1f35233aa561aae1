import numpy as np
import pytest

from baxter_poker.vision.networks import StackOutput
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import Rim, distances
from baxter_poker.vision.sides import COLUMNS, ROWS_ABOVE, ROWS_PER_CHIP, Side
from baxter_poker.vision.stacks import colour_runs, count_seams


def side_of(chips, thickness, clearness):
    """What the network would say of chips that are `thickness` times as thick as it expects."""
    level = (np.arange(120) - ROWS_ABOVE) / (ROWS_PER_CHIP * thickness)
    rows = np.zeros((120, StackOutput.WIDTH), np.float32)
    rows[:, StackOutput.PHASE] = clearness * np.exp(2j * np.pi * level).view(float).reshape(-1, 2)
    return rows, ROWS_ABOVE + chips * ROWS_PER_CHIP * thickness


@pytest.mark.parametrize("chips", [1, 2, 7, 20])
def test_a_stack_without_seams_is_counted_by_its_height(chips):
    assert len(count_seams(*side_of(chips, 1, clearness=0))) == chips + 1


@pytest.mark.parametrize("thickness", [0.9, 1.1])
def test_seams_overrule_the_height(thickness):
    assert len(count_seams(*side_of(20, thickness, clearness=0.7))) == 21
    assert len(count_seams(*side_of(20, thickness, clearness=0))) != 21


def test_a_stack_changes_colour_only_on_good_evidence():
    red, doubtful, blue = [9, 0], [0, 2], [0, 9]
    assert colour_runs(np.array([red, doubtful, red, blue, blue])) == [[0, 1, 2], [3, 4]]


@pytest.mark.parametrize("radius", [30, 200])
def test_a_side_is_unrolled_from_the_front_of_the_rim(radius):
    rim, (y, x) = Rim(300 + 300j, 0.75 * radius, 0.25 * radius), np.mgrid[:700, :600]
    face = (distances([rim], (x + 1j * y).ravel()).reshape(x.shape) < 1).astype(np.uint8) * 255
    rows = Side.under(rim, 1j).unrolled(Pyramid(np.dstack([face] * 3)), 16)
    middle = rows[:, COLUMNS // 4 : -COLUMNS // 4]
    assert middle[: ROWS_ABOVE - 1].min() > 200
    assert middle[ROWS_ABOVE + 2 :].max() < 50
