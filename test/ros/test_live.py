"""Runs the suites of live/, each in a process and under a master of its own, as rospy needs."""

import subprocess
import sys
from pathlib import Path

import pytest

from baxter_poker.ros.launching.launcher import launch, ros_available

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not ros_available(), reason="needs ROS")]

PYTEST = (
    *(sys.executable, "-m", "pytest", "-q", "-p", "live_robot", "--noconftest"),
    *("--disable-warnings", "--show-capture=stderr", "--exitfirst", "--timeout=200"),
)


@pytest.fixture
def run_suites(tmp_path):
    def run(*words, namespace="/poker"):
        master_alone = tmp_path / "master.launch"
        master_alone.write_text("<launch/>")
        with launch(master_alone, {}, tmp_path) as graph:
            ran = subprocess.run(
                [*PYTEST, *words],
                cwd=Path(__file__).with_name("live"),
                env={**graph.environment, "ROS_NAMESPACE": namespace},
            )
        assert ran.returncode == 0

    return run


@pytest.fixture
def sdk():
    try:
        import baxter_interface  # noqa: F401
    except (ImportError, SyntaxError) as error:
        pytest.skip(f"needs a Python 3 port of baxter_interface on PYTHONPATH ({error})")


def test_the_topic_driver_and_doctor_on_a_robot_whose_states_are_latched_late_or_split(run_suites):
    suites = ["driver_suite.py", "doctor_suite.py", "simulator_suite.py"]
    run_suites("--driver=topics", "--awkward", *suites)


def test_calibrate_over_ros(run_suites):
    run_suites("--timeout=500", "calibrate_suite.py", namespace="/")


def test_nodes_of_a_labs_own(run_suites):
    run_suites("outside_suite.py", namespace="/")


def test_the_sdk_driver(sdk, run_suites):
    run_suites("--driver=sdk", "driver_suite.py")


def test_the_sdk_itself(sdk, run_suites):
    run_suites("sdk_suite.py", namespace="/")
