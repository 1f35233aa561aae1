import json
import re
from pathlib import Path
from unittest.mock import ANY

import msgspec
import pytest
import yaml
from msgspec.structs import replace

from baxter_poker.errors import InputError
from baxter_poker.table.layout import CameraCorrection, MeasuredArm, MeasuredRobot, Placement
from baxter_poker.table.loading import default_table_file, load_layout, load_table
from baxter_poker.table.placing import placed
from baxter_poker.table.saving import save_calibration

TEXT = default_table_file().read_text(encoding="utf-8")
BARE = TEXT[: TEXT.index("calibration:")]
MOVED = Placement((0.021, -0.0134, 0.002), -2.5)
VERSION_1 = Path(__file__).with_name("version_1.yaml")
CAMERA = CameraCorrection((0.001, -0.00002, 0.003), (1.5, -0.25, 0.5), 1.012, (0.01, -0.015))
MEASURED = MeasuredRobot(
    MeasuredArm((0.25,) * 7, (0.01,) * 7, CAMERA, 12.5, 0.02), MeasuredArm(camera=CAMERA)
)


@pytest.mark.parametrize(
    "saved",
    [
        BARE.rstrip().encode(),
        ("calibration:\n\tturn: 1\n\tshift:\n\t- 0\n\t- 0\n\t- 0.01\n" + BARE).encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["no calibration yet", "as a block", "from Notepad"],
)
def test_saving_keeps_the_layout_its_comments_and_the_old_file(saved, table, tmp_path):
    file = tmp_path / "table.yaml"
    file.write_bytes(saved)
    assert save_calibration(file, MOVED, file).read_bytes() == saved
    assert load_table(file) == placed(table, MOVED)
    assert set(BARE.strip().splitlines()) <= set(file.read_text().splitlines())


def test_a_file_of_version_1_opens_whole():
    written, opened = yaml.safe_load(VERSION_1.read_text()), load_layout(VERSION_1)
    added = {"robot": ANY, "person_zone_turn": 0}
    assert json.loads(msgspec.json.encode(opened)) == {**written, **added}
    assert opened.robot == MeasuredRobot()


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1.read_text(),
        TEXT,
        TEXT.replace("\n    ", "\n\t\t").replace("\n  ", "\n\t").replace("robot:", "Robot :"),
        BARE + "robot:  # ours\n  right: {blow_off: 0.3}  # weak air\n  # the end",
        "robot:\n left:\n  # slow\n  lags:\n" + "  - 0.1\n" * 7 + f"  inertias: {[0] * 7}\n{BARE}",
    ],
    ids=["version 1", "shipped", "tabs", "one arm", "first"],
)
def test_a_measured_robot_is_saved_as_version_2_with_every_comment(text, tmp_path):
    file = tmp_path / "table.yaml"
    file.write_text(text)
    wanted = replace(load_layout(file), version=2, calibration=MOVED, robot=MEASURED)
    save_calibration(file, MOVED, file, MEASURED)
    assert load_layout(file) == wanted
    assert re.findall("#.*", file.read_text()) == re.findall("#.*", text)


def test_calibrating_the_table_alone_keeps_what_was_measured_of_the_robot(tmp_path):
    file = tmp_path / "table.yaml"
    save_calibration(VERSION_1, Placement(), file, MEASURED)
    save_calibration(file, MOVED, file)
    assert load_table(file).robot == MEASURED


def test_a_file_written_as_json_is_saved_too(table, tmp_path):
    file = tmp_path / "table.yaml"
    file.write_text(json.dumps(yaml.safe_load(TEXT)))
    save_calibration(file, MOVED, file)
    assert load_table(file) == placed(table, MOVED)


def test_calibrations_replace_each_other_and_each_is_kept(tmp_path):
    file, later = tmp_path / "table.yaml", Placement(turn=1)
    assert save_calibration(default_table_file(), MOVED, file) is None
    backups = [save_calibration(file, placement, file) for placement in (later, Placement())]
    assert [load_layout(backup).calibration for backup in backups] == [MOVED, later]
    assert load_table(file) == load_table()


def test_a_link_goes_on_pointing_to_the_file(tmp_path):
    file, link = tmp_path / "table.yaml", tmp_path / "link.yaml"
    file.write_text(TEXT)
    link.symlink_to(file)
    save_calibration(link, MOVED, link)
    assert link.is_symlink()
    assert load_layout(file).calibration == MOVED


@pytest.mark.parametrize("entry", ["{shift: [30, 0, 0]}", "{turn: 45}", "{turn: .nan}"])
def test_a_calibration_out_of_range_is_refused_with_its_line(entry, tmp_path):
    (tmp_path / "table.yaml").write_text(f"calibration: {entry}\n{BARE}")
    with pytest.raises(InputError, match=r"line 1: calibration\."):
        load_table(tmp_path / "table.yaml")
