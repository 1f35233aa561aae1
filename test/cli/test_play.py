import csv
import json
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from baxter_poker.ros.launching.launcher import ros_available
from baxter_poker.table.loading import default_table_file


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--policy", "ichan"), "unknown policy 'ichan'; did you mean 'ichen'?"),
        (("--opponent", "nobody"), "unknown policy 'nobody'"),
        (("--fault", "gremlins"), "unknown fault 'gremlins'"),
        (("--hands", "0"), "'0' is not a whole number of at least 1"),
        (("--table", "absent.yaml"), "cannot read absent.yaml"),
        (("--log", "/dev/null/log"), "cannot keep a log in /dev/null/log"),
    ],
)
def test_bad_input_gets_one_line(cli, words, cause):
    assert cause in cli("play", *words).refusal


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("baxter_bet:", "baxtr_bet:", "did you mean 'baxter_bet'?"),
        ("muck: [0.74, 0.10]", "muck: [0.80, -0.60]", "left arm cannot reach spots.muck"),
    ],
)
def test_a_bad_table_file_gets_one_line(cli, tmp_path, right, wrong, cause):
    file = tmp_path / "mine.yaml"
    file.write_text(default_table_file().read_text().replace(right, wrong))
    refusal = cli("play", "--table", file).refusal
    assert cause in refusal
    assert "mine.yaml" in refusal


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in cli("play", "--port", port).refusal


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("over_ros", [False, True])
def test_ctrl_c_leaves_no_process_and_loses_no_finished_hand(tmp_path, over_ros):
    """The hand over ROS is played in a drawn room, with no screen."""
    if over_ros and not ros_available():
        pytest.skip("needs ROS and a built workspace")
    words = ["--policy", "random", "--opponent", "random", "--hands", "99", "--seed", "7"]
    words += [
        "--json",
        "--port",
        "0",
        "--log",
        str(tmp_path),
    ]
    words += ["--room", "drawn", "--no-screen"] if over_ros else ["--no-ros"]
    command = [sys.executable, "-m", "baxter_poker", "play", *words]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as game:
        history = tmp_path / "hands.phhs"
        while game.poll() is None and not (history.exists() and history.stat().st_size):
            time.sleep(0.2)
        children = psutil.Process(game.pid).children(recursive=True)
        game.send_signal(signal.SIGINT)
        out, err = game.communicate()
    assert game.returncode == 130, err
    assert "Traceback" not in err
    assert json.loads(out)["hands"] == history.read_text().count("finishing_stacks") >= 1
    troubles = ("misreads", "misread_actions", "unnoticed", "help_requests")
    assert not any(json.loads(out)[key] for key in troubles)
    assert json.loads(out)["ros"] == over_ros == (len(children) > 6)
    assert [child for child in children if child.is_running() and child.status() != "zombie"] == []


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.skipif(not ros_available(), reason="needs ROS and a built workspace")
def test_over_ros_a_hand_outlives_the_death_of_every_node(cli, tmp_path):
    faults = ["clock-skew", "estop", *["node-crash"] * 5, "hand-over-table"]
    words = ["--opponent", "call", "--hands", 1, "--seed", 1, "--port", 0, "--log", tmp_path]
    result = cli("play", "--json", *words, *(f"--fault={name}" for name in faults)).json
    assert [fault["name"] for fault in result["faults"]] == faults
    assert (result["hands"], result["help_requests"], result["history_agrees"]) == (1, 0, True)
    assert result["min_clearance_m"] > 0
    log = (tmp_path / "ros/roslaunch.log").read_text()
    assert all(
        f"killing the {node} node" in log for node in ("vision", "decision", "arm", "game", "web")
    )


def test_several_people_are_in_the_history_the_replay_and_the_tables(cli, tmp_path):
    words = ["--sim", "none", "--people", 3, "--opponent", "call", "--hands", 2, "--port", 0]
    history = cli("play", *words, "--policy", "call", "--log", tmp_path, "--json").json["history"]
    first = json.loads(cli("hands", history, "--json").out.splitlines()[0])
    assert first["players"] == ["Baxter", "Player 1", "Player 2", "Player 3"]
    assert "person3   action   call 2" in cli("replay", tmp_path).out
    assert cli("export", tmp_path, "--out", tmp_path / "tables").status == 0
    with open(tmp_path / "tables/hands.csv", encoding="utf-8-sig") as file:
        hand = next(csv.DictReader(file))
    people = ("person", "person2", "person3")
    assert [int(hand[f"{seat}_net"]) for seat in people] == first["net"][1:]
    assert len({card for seat in people for card in hand[f"{seat}_cards"].split()}) == 6


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("--people 4", "from 1 to 3"),
        ("--people 2 --policy cfr", "use cases"),
        ("--people 2 --opponent adaptive", "use cases"),
        ("--people 2 --profile Ana --profile ana", "give each their own"),
        ("--people 2 --profile Ana,Bo,Cy", "give one a seat"),
        ("--people 2 --study s.yaml --participant P1", "--people does not go with --study"),
        ("--people 3 --table table-2.yaml", "`layout --people 3`"),
    ],
)
def test_what_several_people_cannot_do_is_refused_at_the_start(cli, monkeypatch, words, remedy):
    monkeypatch.chdir(default_table_file().parent)
    assert remedy in cli("play", "--sim", "none", "--port", 0, *words.split()).refusal
