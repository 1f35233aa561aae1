"""The checks that need no running robot. live/doctor_suite.py has the rest."""

import json
import socket

import pytest
from msgspec.structs import replace

from baxter_poker.ros.doctor import network
from baxter_poker.ros.doctor.examination import CHECKS
from baxter_poker.ros.launching.launcher import ros_available
from baxter_poker.sim.robot.model import baxter_links, to_urdf

ADDRESSES = {"robot.local": "192.0.2.1", "desk": "192.0.2.2", "localhost": "127.0.0.1"}


def look_up(host):
    return host if host[-1].isdigit() else ADDRESSES.get(host, "")


@pytest.fixture
def no_master(monkeypatch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ROS_MASTER_URI", f"http://127.0.0.1:{held.getsockname()[1]}")
        yield


def test_with_no_master_doctor_says_so_and_what_to_do(cli, no_master):
    ran = cli("doctor")
    assert ran.status == 1
    assert "no master answers at http://127.0.0.1:" in ran.out
    assert "To do: switch the robot on" in ran.out
    assert ran.out.endswith("Not ready.\n")


def test_the_json_names_every_check_even_those_not_made(cli, no_master):
    report = json.loads(cli("doctor", "--json").out)
    assert report["ready"] is False
    assert [finding["check"] for finding in report["checks"]] == list(CHECKS)
    assert [finding["status"] for finding in report["checks"][:2]] == ["failed", "skipped"]


def test_a_missing_table_file_is_bad_input(cli, no_master, tmp_path):
    assert "nowhere.yaml" in cli("doctor", "--table", tmp_path / "nowhere.yaml").refusal


def test_a_name_that_does_not_resolve_is_given_its_line_for_etc_hosts():
    assert network.check_names(["http://robot.local:1/", ""], look_up).status == "ok"
    finding = network.check_names(["http://robot.local:1/", "http://011A08P0014.local:2/"], look_up)
    assert finding.status == "failed"
    assert "011a08p0014.local` to /etc/hosts" in finding.remedy


@pytest.mark.parametrize(
    ("master", "environment", "status"),
    [
        ("robot.local", {"ROS_IP": "192.0.2.2"}, "ok"),
        ("robot.local", {"ROS_HOSTNAME": "desk"}, "ok"),
        ("robot.local", {"ROS_IP": "127.0.0.1"}, "failed"),
        ("robot.local", {"ROS_HOSTNAME": "localhost", "ROS_IP": "192.0.2.2"}, "failed"),
        ("robot.local", {"ROS_HOSTNAME": "unknown"}, "failed"),
        ("robot.local", {"ROS_HOSTNAME": "desk", "ROS_IP": "192.0.2.2"}, "warning"),
        ("robot.local", {"ROS_IP": ""}, "warning"),
        ("localhost", {"ROS_IP": "127.0.0.1"}, "ok"),
    ],
)
def test_the_robot_must_be_able_to_reach_our_address(master, environment, status):
    assert network.check_address(f"http://{master}:11311", environment, look_up).status == status


def test_there_must_be_exactly_one_state_publisher():
    statuses = [network.check_publishers(["/a", "/b"][:n]).status for n in range(3)]
    assert statuses == ["failed", "ok", "failed"]


def test_only_version_1_2_0_passes():
    versions = ["1.2.0", "1.2.0.57", "1.2.01", "1.1.1", 1.2, None]
    assert [v for v in versions if network.check_version(v).status == "ok"] == versions[:2]


def test_a_spot_out_of_reach_is_named(table):
    far = replace(table, spots=replace(table.spots, muck=(0.8, -0.6)))
    finding = network.check_reach(to_urdf(baxter_links(table.arms)), far)
    assert finding.status == "failed"
    assert "spots.muck" in finding.detail
    assert finding.remedy.startswith("move it")


@pytest.mark.parametrize("urdf", [None, "<robot", "<robot/>"])
def test_a_description_that_is_no_baxter_fails_the_reach(table, urdf):
    assert network.check_reach(urdf, table).status == "failed"


@pytest.mark.skipif(not ros_available(), reason="needs ROS")
@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"stopped": True, "estop_button": 1}, "release it, reset"),
        ({"stopped": True, "estop_button": 2}, "reset the robot"),
        ({"stopped": True, "estop_button": 3}, "reset the robot"),
        ({}, "tuck_arms.py -u"),
        ({"enabled": True, "error": True}, "/diagnostics"),
    ],
)
def test_each_state_of_the_estop_has_its_remedy(state, words):
    from baxter_poker.msg import AssemblyState

    from baxter_poker.ros.doctor.robot import check_estop

    finding = check_estop(AssemblyState(**state))
    assert words in finding.remedy
    assert finding.status == ("warning" if state.get("enabled") else "failed")
