"""`doctor`, as a user runs it, on a sound robot and on a sick one."""

import json
import math
import subprocess
import sys

import msgspec
import pytest
import rospy

from baxter_poker.ros.doctor.examination import CHECKS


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
