import json
from pathlib import Path

import numpy as np
import pytest

from baxter_poker.play import rehearsal
from baxter_poker.sim.robot.traits import draw_traits
from baxter_poker.table.layout import Placement
from baxter_poker.table.loading import default_table_file, load_layout
from baxter_poker.wiring.settings import Settings


@pytest.fixture
def file(tmp_path):
    (tmp_path / "table.yaml").write_bytes(default_table_file().read_bytes())
    return tmp_path / "table.yaml"


@pytest.mark.slow
def test_a_rehearsal_finds_the_table_and_leaves_the_real_file_alone(cli, file, monkeypatch):
    truth, saved = Placement((0.02, -0.02, 0.01), -3), file.with_name("new.yaml")
    monkeypatch.setattr(rehearsal, "misplacement", lambda rng: truth)
    words = ("--sim", "--table-only", "--table", file, "--save", saved, "--json")
    result = cli("calibrate", *words).json
    found = load_layout(saved).calibration
    assert found.shift == pytest.approx(truth.shift, abs=0.003)
    assert found.turn == result["turn_degrees"] == pytest.approx(truth.turn, abs=0.6)
    assert [residual["mark"] for residual in result["residuals"]] == [1, 2, 3, 4, 5, 6]
    assert file.read_bytes() == default_table_file().read_bytes()


@pytest.mark.slow
def test_a_refused_fit_is_reported_and_not_saved(cli, file, monkeypatch):
    monkeypatch.setattr(rehearsal, "misplacement", lambda rng: Placement(turn=7))
    ran = cli("calibrate", "--sim", "--save", file)
    assert ran.status == 1
    assert "residual" in ran.out
    assert "refused: the table is askew" in ran.err
    assert file.read_bytes() == default_table_file().read_bytes()


def test_the_mat_is_written_but_never_over_a_table_file(cli, file):
    assert "PDF" in cli("calibrate", "--mat", file).refusal
    assert cli("calibrate", "--mat", file.with_suffix(".pdf")).status == 0
    assert file.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_a_folder_to_save_in_is_refused_before_any_arm_is_led(cli, tmp_path):
    assert "is a folder" in cli("calibrate", "--sim", "--save", tmp_path).refusal


@pytest.mark.slow
def test_a_drawn_robot_is_measured_and_the_report_says_so(cli, tmp_path):
    saved = tmp_path / "table.yaml"
    result = cli("calibrate", "--sim", "--seed", 2, "--save", saved, "--json").json
    traits = draw_traits(Settings(seed=2).rng("robot"))
    for side, truth in traits.arms.items():
        found = load_layout(saved).robot.arm(side)
        misses = [lag - joint.lag - joint.delay for lag, joint in zip(found.lags, truth.joints)]
        assert np.median(np.abs(misses)) < 0.03
        assert found.camera.turn == pytest.approx(np.degrees(truth.camera.turn), abs=0.6)
        assert found.camera.zoom == pytest.approx(truth.camera.zoom, abs=0.01)
        assert truth.cup.unsealed < found.vacuum_threshold < truth.cup.sealed
    report = json.loads(Path(result["report"]).read_text())
    assert report["version"] == 1
    assert report["robot"] == result["robot"]
    assert report["problems"] == []
