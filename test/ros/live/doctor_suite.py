"""`doctor`, as a user runs it, on a sound robot and on a sick one."""

import json
import math
import subprocess
import sys

import msgspec
import pytest
import rospy
from baxter_poker.srv import CloseCamera

from baxter_poker.ros.doctor import robot as checks
from baxter_poker.ros.doctor.examination import CHECKS
from baxter_poker.ros.drivers.cameras import TopicCameras
from baxter_poker.ros.launching.master import Graph


def doctor(*words):
    command = [sys.executable, "-m", "baxter_poker", "doctor", "--json", *words]
    ran = subprocess.run(command, capture_output=True, text=True)
    report = json.loads(ran.stdout)
    assert [finding["check"] for finding in report["checks"]] == list(CHECKS)
    assert ran.returncode == (0 if report["ready"] else 1)
    return {f["check"]: f for f in report["checks"] if f["status"] != "ok"}


def test_a_sound_robot_passes_and_is_sent_nothing(live, tmp_path):
    live.recover()
    file = tmp_path / "table.yaml"
    file.write_bytes(msgspec.yaml.encode(live.table))
    live.baxter.silences.update(left=math.inf, right=math.inf)
    calibrated = live.baxter.grippers["right"].calibrated
    assert doctor("--table", str(file)) == {}
    assert live.baxter.enabled
    assert live.baxter.grippers["right"].calibrated == calibrated
    assert set(live.baxter.silences.values()) == {math.inf}


def test_each_ailment_is_found_and_given_a_remedy(live, monkeypatch):
    live.baxter.press_estop(True)
    monkeypatch.setattr(live.baxter, "clock_offset", 47.0)
    monkeypatch.setattr(live.baxter, "cuffs_held", {"left"})
    monkeypatch.setattr(live.simulation.cameras["left"], "covered", True)
    rospy.set_param("/rethink/software_version", "1.1.1")
    found = doctor()
    assert {check: finding["status"] for check, finding in found.items()} == {
        **dict.fromkeys(["version", "e-stop", "touch", "left camera", "right gripper"], "failed"),
        "clock": "warning",
    }
    assert all(finding["remedy"] for finding in found.values())
    assert "pressed" in found["e-stop"]["detail"]
    assert float(found["clock"]["detail"].split()[3]) == pytest.approx(47, abs=1)
    assert live.baxter.stopped


def test_a_robot_that_is_listed_but_not_heard_ends_the_checks(live, lose):
    lose("/robot/state")
    found = doctor()
    assert "firewall" in found["traffic in"]["remedy"]
    assert found["right gripper"]["status"] == "skipped"


def test_only_the_robots_own_connection_counts_as_traffic_out(live, monkeypatch):
    monkeypatch.setattr(checks, "_PATIENCE_SECONDS", 0.5)
    graph = Graph({}, {"/robot/set_super_stop": ["/behind_a_firewall"]}, {})
    assert "ROS_IP" in checks._check_traffic_out(graph).remedy


def test_a_camera_without_power_is_told_from_one_without_frames(live, monkeypatch):
    monkeypatch.setattr("baxter_poker.ros.simulator.cameras._POWER_UP_SECONDS", 0)
    monkeypatch.setattr("baxter_poker.ros.drivers.cameras._PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(live.simulation.cameras["right"], "delivering", False)
    rospy.ServiceProxy("/cameras/close", CloseCamera)("left_hand_camera")
    assert "close head_camera" in checks._check_camera("left", True).remedy
    assert checks._check_camera("right", True).detail == "delivers no frames"
    TopicCameras().open()
