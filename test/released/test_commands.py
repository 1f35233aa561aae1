"""The commands' options, JSON keys and exit statuses."""

import io
import json
import re
import socket

import pytest


def test_a_command_has_its_options(options_line, command):
    name, options = options_line.split(" | ")
    ran = command(f"{name} --help")
    assert ran.status == 0
    for option in options.split():
        flag, _, choices = option.partition("=")
        found = re.search(rf"\s{flag}(?![\w-])(?: \{{(.*?)\}})?", ran.out.partition("\n\n")[2])
        assert found, flag
        assert not choices or set(choices.split(",")) <= set(found[1].split(","))


def test_a_command_prints_its_keys(json_line, command, keys_of, monkeypatch):
    words, keys = json_line.split(" | ")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
    assert set(keys.split()) - keys_of(command(f"{words} --json").rows) == set()


@pytest.mark.parametrize(
    "words", ["", "shuffle", "decide --hole Zz", "hands absent.phhs", "play --hands 0"]
)
def test_bad_input_gets_one_line_and_status_2(command, words):
    ran = command(words)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_a_robot_that_does_not_answer_gets_status_1(command, keys_of, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ROS_MASTER_URI", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        ran = command("doctor --json")
    report = json.loads(ran.out)
    assert (ran.status, report["ready"]) == (1, False)
    assert keys_of(report["checks"]) >= {"check", "status", "detail", "remedy"}


def test_a_policy_of_ones_own_is_found_by_module_and_class(command):
    [decision] = command("decide --policy my_bot:Folder --hole AsKs --json").rows
    assert (decision["action"], decision["reasons"]) == ("fold", ["I never pay."])
