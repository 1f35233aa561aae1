"""What the launch files for a robot ask for, read without starting anything."""

from dataclasses import asdict
from pathlib import Path

import msgspec
import pytest

from baxter_poker.ros.drivers.settings import DriverSettings
from baxter_poker.ros.launching.launcher import ros_available

pytestmark = pytest.mark.skipif(not ros_available(), reason="needs ROS")

LAUNCH = Path(__file__).parents[2] / "launch"


def parameters(file, *arguments):
    from roslaunch import ROSLaunchConfig, XmlLoader

    config = ROSLaunchConfig()
    XmlLoader().load(str(LAUNCH / file), config, argv=list(arguments), verbose=False)
    return {name: parameter.value for name, parameter in config.params.items()}


def driver_settings(given):
    fields = {name: given[f"/poker/robot/{name}"] for name in asdict(DriverSettings())}
    return msgspec.convert(fields, DriverSettings, strict=False)


def test_robot_launch_starts_paused_and_sets_nothing_of_the_robots():
    given = parameters("robot.launch")
    assert given["/poker/start_stopped_by"] == "pause"
    assert [name for name in given if not name.startswith("/poker/")] == []
    assert driver_settings(given) == DriverSettings()


def test_arguments_pass_through_both_files():
    given = parameters("baxter_sim.launch", "gazebo:=false", "policy:=chen", "driver:=topics")
    assert given["/poker/policy"] == "chen"
    assert given["/poker/table"].endswith("baxter_sim.yaml")
    expected = DriverSettings("topics", touch_sensors=False, camera_services=False)
    assert driver_settings(given) == expected


@pytest.mark.parametrize("argument", ["state_timeout:=500", "state_timeout:=nan", "driver:=raw"])
def test_a_senseless_setting_is_refused_by_name(argument):
    with pytest.raises(msgspec.ValidationError, match=argument.split(":")[0]):
        driver_settings(parameters("robot.launch", argument))
