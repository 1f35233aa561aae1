import pytest

from baxter_poker.errors import InputError
from baxter_poker.records.journal import Journal, log_folder, read_journal


def test_a_line_cut_off_by_a_crash_loses_nothing_before_it(tmp_path):
    Journal(tmp_path / "journal", lambda: 1.5).write("help", text="é")
    with open(tmp_path / "journal", "a") as file:
        file.write('{"event": "res')
    assert list(read_journal(tmp_path / "journal")) == [
        {"event": "start", "time": 1.5, "version": 1},
        {"event": "help", "time": 1.5, "text": "é"},
    ]


def test_a_newer_journal_is_refused(tmp_path):
    (tmp_path / "journal").write_text('{"event": "start", "version": 99}\n')
    with pytest.raises(InputError, match="version 99"):
        list(read_journal(tmp_path / "journal"))


def test_an_earlier_game_is_never_written_over(tmp_path):
    assert log_folder(str(tmp_path), "journal") == tmp_path
    (tmp_path / "journal").touch()
    assert log_folder(str(tmp_path), "journal").parent == tmp_path
