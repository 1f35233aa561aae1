import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from baxter_poker.ros.launching.launcher import ros_available

# Everything in the new PID namespace ends with its first process.
APART = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"


def can_make_networks():
    if not all(shutil.which(tool, path=PATH) for tool in ("unshare", "nsenter", "ip")):
        return False
    return not subprocess.run([*APART, "true"], capture_output=True).returncode


@pytest.mark.slow
@pytest.mark.skipif(not ros_available(), reason="needs ROS")
@pytest.mark.skipif(not can_make_networks(), reason="needs iproute2, and user namespaces")
def test_a_cut_cable_stops_the_arms_until_it_is_back_and_the_operator_resumes(tmp_path):
    lab = [*APART, sys.executable, Path(__file__).with_name("two_machines.py"), tmp_path]
    environment = {k: v for k, v in os.environ.items() if k != "ROS_HOSTNAME"}
    subprocess.run(lab, env={**environment, "PATH": PATH}, check=True, timeout=500)
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["speed_when_cut"] < 0.01
    assert "no_state" in seen["causes"]
    assert (seen["motion"], seen["drift_until_resumed"]) == ("stopped", pytest.approx(0, abs=0.002))
    assert seen["paid"]["stacks"] == seen["stacks"]
    assert seen["stacks"]["baxter"] > seen["stacks"]["person"]
