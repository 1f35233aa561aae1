import json

import pytest
import yaml

from baxter_poker.errors import InputError
from baxter_poker.table.layout import Placement
from baxter_poker.table.loading import default_table_file, load_layout, load_table
from baxter_poker.table.placing import placed
from baxter_poker.table.saving import save_calibration

TEXT = default_table_file().read_text(encoding="utf-8")
BARE = TEXT[: TEXT.index("calibration:")]
MOVED = Placement((0.021, -0.0134, 0.002), -2.5)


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
