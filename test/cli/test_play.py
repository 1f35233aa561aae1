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
