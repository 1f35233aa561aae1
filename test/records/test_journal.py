import resource
import subprocess
import sys

import pytest

from baxter_poker.errors import InputError
from baxter_poker.records.journal import DAMAGED, Journal, read_journal


def test_a_line_cut_off_by_a_crash_loses_nothing_before_it(tmp_path):
    Journal(tmp_path / "journal", lambda: 1.5).write("help", text="é")
    with open(tmp_path / "journal", "a") as file:
        file.write('{"event": "res')
    assert list(read_journal(tmp_path / "journal")) == [
        {"event": "start", "time": 1.5, "version": 1},
        {"event": "help", "time": 1.5, "text": "é"},
    ]


def test_blank_lines_that_an_editor_left_are_no_damage(tmp_path):
    (tmp_path / "journal").write_text('{"event": "start", "version": 1}\n \n{"event": "turn"}\n\n')
    assert [event["event"] for event in read_journal(tmp_path / "journal")] == ["start", "turn"]


def test_a_newer_journal_is_refused(tmp_path):
    (tmp_path / "journal").write_text('{"event": "start", "version": 99}\n')
    with pytest.raises(InputError, match="version 99"):
        list(read_journal(tmp_path / "journal"))


@pytest.mark.parametrize(
    "line",
    [
        b'{"event": "he',
        b"\0" * 99,
        b"\xff\xfe",
        b"[1]",
        b'{"event": "help", "time": NaN}',
        b'{"event": "help", "time": "soon"}',
        b'{"event": "result", "time": 2, "net": {"baxter": 1e999}}',
    ],
)
def test_a_damaged_line_is_named_and_the_rest_is_read_but_not_resumed(tmp_path, line):
    path, reports = tmp_path / "journal", []
    content = b'{"event": "start", "version": 1}\n%s\n{"event": "end", "time": 3}\n' % line
    path.write_bytes(content)
    names = [event["event"] for event in read_journal(path, reports.append)]
    assert names == ["start", DAMAGED, "end"]
    assert ["line 2: not an event" in report for report in reports] == [True]
    with pytest.raises(InputError, match="line 2"):
        Journal(path, float)
    assert path.read_bytes() == content


def test_a_file_of_nuls_is_refused_and_left_as_it_is(tmp_path):
    (tmp_path / "journal").write_bytes(bytes(4096))
    with pytest.raises(InputError, match="line 1: not an event"):
        Journal(tmp_path / "journal", float)
    assert (tmp_path / "journal").read_bytes() == bytes(4096)


def test_nuls_that_a_power_cut_left_at_the_end_are_dropped(tmp_path):
    path = tmp_path / "journal"
    path.write_bytes(b'{"event": "start", "version": 1}\n' + bytes(4096))
    Journal(path, float)
    assert [event["event"] for event in read_journal(path)] == ["start", "resumed"]


@pytest.mark.parametrize("command", [["replay"], ["export", "--out", "tables"]])
def test_three_gigabytes_with_no_line_end_are_refused_in_little_memory(tmp_path, command):
    with open(tmp_path / "journal.jsonl", "wb") as file:
        file.write(b'{"event": "start"')
        file.truncate(3_000_000_000)
    ran = subprocess.run(
        [sys.executable, "-m", "baxter_poker", *command, tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2),
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 2
    assert "line 1: over 1,000,000 bytes long" in ran.stderr
