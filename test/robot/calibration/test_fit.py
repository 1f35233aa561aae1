import numpy as np
import pytest

from baxter_poker.robot.calibration.fit import fit_table
from baxter_poker.robot.calibration.marks import marks
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.table.layout import Placement
from baxter_poker.table.placing import moved


@pytest.fixture
def fit(table):
    def fit(truth, slip=(0, 0, 0)):
        """Mark 5 is touched `slip` from its centre."""
        height = table.surface.z + truth.shift[2]
        touches = {mark: np.array([*moved(table, truth, mark.at), height]) for mark in marks(table)}
        touches[marks(table)[4]] += slip
        return fit_table(table, touches, to_urdf(baxter_links(table.arms)))

    return fit


@pytest.mark.parametrize(
    "truth",
    [Placement((0.03, 0, 0.01), -3), Placement((-0.03, 0, -0.01), 3), Placement((0, 0.03, 0), 3)],
)
def test_a_table_3_cm_and_3_degrees_out_is_found_and_can_be_played_on(fit, truth):
    found = fit(truth)
    assert found.placement.shift == pytest.approx(truth.shift, abs=1e-5)
    assert found.placement.turn == pytest.approx(truth.turn, abs=0.01)
    assert found.rms < 1e-4
    assert found.refusal == ""


@pytest.mark.parametrize(
    ("truth", "slip", "refusal"),
    [
        (Placement(), (0, 0.02, 0), "mark 5 is 16 mm out of place"),
        (Placement(), (0, 0, 0.012), "mark 5 is 10 mm out in height"),
        (Placement((0.09, 0, 0)), (0, 0, 0), "move it 9 cm nearer to Baxter"),
        (Placement((0, -0.07, 0)), (0, 0, 0), "move it 7 cm to Baxter's left"),
        (Placement(turn=8), (0, 0, 0), "turn it 8 degrees clockwise"),
        (Placement((0.059, 0.059, -0.059), -3.9), (0, 0, 0), "where the table now stands, "),
    ],
)
def test_a_bad_fit_is_refused_with_its_remedy(fit, truth, slip, refusal):
    assert refusal in fit(truth, slip).refusal
