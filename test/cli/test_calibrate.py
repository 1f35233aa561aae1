import pytest

from baxter_poker.play import rehearsal
from baxter_poker.table.layout import Placement
from baxter_poker.table.loading import default_table_file, load_layout


@pytest.fixture
def file(tmp_path):
    (tmp_path / "table.yaml").write_bytes(default_table_file().read_bytes())
    return tmp_path / "table.yaml"


@pytest.mark.slow
def test_a_rehearsal_finds_the_table_and_leaves_the_real_file_alone(cli, file, monkeypatch):
    truth, saved = Placement((0.02, -0.02, 0.01), -3), file.with_name("new.yaml")
    monkeypatch.setattr(rehearsal, "misplacement", lambda rng: truth)
    result = cli("calibrate", "--sim", "--table", file, "--save", saved, "--json").json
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
