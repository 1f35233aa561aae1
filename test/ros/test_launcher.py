"""The launcher, against a real roslaunch."""

import os
import signal
import subprocess
import sys
import time
from xmlrpc.client import ServerProxy

import psutil
import pytest

from baxter_poker.errors import InputError, PokerError
from baxter_poker.ros.launching.launcher import launch, ros_available

needs_ros = pytest.mark.skipif(not ros_available(), reason="needs ROS and the catkin build")

LAUNCH_FILE = """<launch>
  <arg name="act" default="spin"/>
  <param name="act" type="str" value="$(arg act)"/>
  <node pkg="probe" type="probe_node" name="probe" required="true"/>
</launch>"""

NODE = """#!/usr/bin/env python3
import pathlib, signal, subprocess, sys, time
import rospy

rospy.init_node("probe")
print("chatter")
act = rospy.get_param("act")
if act == "crash":
    raise ValueError("no cards on the table")
if act == "stubborn":
    subprocess.Popen(["sleep", "100"], start_new_session=True)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
if act != "finish":
    rospy.on_shutdown(pathlib.Path(__file__).with_name("shut down").touch)
    pathlib.Path(__file__).with_name("ready").touch()
    rospy.spin()
"""

PARENT = """
import signal, sys
from pathlib import Path
from baxter_poker.ros.launching.launcher import launch

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
with launch(Path(sys.argv[1]), {}, Path(sys.argv[2])) as graph:
    graph.wait()
"""


@pytest.fixture
def probe(tmp_path, monkeypatch):
    """The launch file of a package with one node."""
    package = tmp_path / "a space" / "probe"
    package.mkdir(parents=True)
    (package / "package.xml").write_text("<package><name>probe</name></package>")
    (package / "probe_node").write_text(NODE)
    (package / "probe_node").chmod(0o755)
    (package / "probe.launch").write_text(LAUNCH_FILE)
    monkeypatch.setenv("ROS_PACKAGE_PATH", str(package), prepend=os.pathsep)
    return package / "probe.launch"


@pytest.fixture
def logs(tmp_path):
    return tmp_path / "the logs"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def graph_processes(ancestor):
    return [
        process
        for process in psutil.Process(ancestor).children(recursive=True)
        if "ROS_LOG_DIR" in process.environ()
    ]


def alive(processes):
    states = psutil.process_iter(["status"])
    return [p for p in states if p in processes and p.info["status"] != psutil.STATUS_ZOMBIE]


@needs_ros
def test_graph_is_private_whatever_the_user_has_set(probe, logs, monkeypatch, capfd):
    monkeypatch.setenv("ROS_MASTER_URI", "http://127.0.0.2:1")
    monkeypatch.setenv("ROS_HOSTNAME", "127.0.0.2")
    monkeypatch.setenv("ROS_NAMESPACE", "/lab")
    with launch(probe, {"act": "spin; 'and' $HOME"}, logs) as graph:
        eventually(probe.with_name("ready").exists)
        assert ServerProxy(graph.master_uri).getParam("/test", "/act")[2] == "spin; 'and' $HOME"
        assert not graph.wait(0)
        processes = graph_processes(os.getpid())
        sockets = [found for process in processes for found in process.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    assert alive(processes) == []
    assert probe.with_name("shut down").exists()
    assert capfd.readouterr() == ("", "")
    assert "chatter" in graph.log_file.read_text()
    assert list(logs.glob("*/probe*.log"))


@needs_ros
def test_two_graphs_run_at_once_and_end_with_their_required_nodes(probe, logs):
    with launch(probe, {"act": "finish"}, logs / "1") as first:  # noqa: SIM117
        with launch(probe, {"act": "finish"}, logs / "2") as second:
            assert first.master_uri != second.master_uri
            assert first.wait(60)
            assert second.wait(60)


@needs_ros
def test_crash_names_the_node_and_the_cause(probe, logs):
    cause = "node probe ended with status 1: ValueError: no cards on the table; see .*roslaunch.log"
    with pytest.raises(PokerError, match=cause), launch(probe, {"act": "crash"}, logs) as graph:
        graph.wait(60)


@needs_ros
def test_missing_launch_file_is_named(logs):
    with pytest.raises(PokerError, match=r"absent\.launch"), launch("absent.launch", {}, logs):
        pass


@needs_ros
def test_missing_node_fails_the_graph(probe, logs):
    probe.with_name("probe_node").unlink()
    with pytest.raises(PokerError, match="probe_node"), launch(probe, {}, logs) as graph:
        graph.wait(60)


@needs_ros
def test_exception_ends_a_deaf_node_and_its_orphan(probe, logs):
    processes = []

    def fail_inside_the_graph():
        with launch(probe, {"act": "stubborn"}, logs):
            eventually(probe.with_name("ready").exists)
            processes.extend(graph_processes(os.getpid()))
            assert "sleep" in [process.name() for process in processes]
            raise KeyError

    with pytest.raises(KeyError):
        fail_inside_the_graph()
    assert alive(processes) == []


@needs_ros
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_signal_to_the_parent_shuts_the_nodes_down_in_order(probe, logs, name):
    command = [sys.executable, "-c", PARENT, probe, logs]
    with subprocess.Popen(command, start_new_session=True) as parent:
        try:
            eventually(probe.with_name("ready").exists)
            processes = graph_processes(parent.pid)
        finally:
            os.killpg(parent.pid, getattr(signal, name))
    assert len(processes) == 4  # the keeper, roslaunch, the master and the node
    if name == "SIGKILL":
        eventually(lambda: not alive(processes))
    assert alive(processes) == []
    assert probe.with_name("shut down").exists()


@pytest.mark.parametrize("text", ["a:=b", "$(find rospy)", "two\nlines"])
def test_text_that_roslaunch_would_interpret_is_refused(logs, text):
    with pytest.raises(InputError, match="profile"), launch("sim.launch", {"profile": text}, logs):
        pass


def test_log_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot write"), launch("x", {}, tmp_path / "file/logs"):
        pass


def test_ros_is_unavailable_without_roslaunch(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not ros_available()
