"""What the simulator's topics do that neither a driver nor the SDK brings out."""

import subprocess

import pytest
import rospy
from baxter_poker.msg import AnalogIOState
from sensor_msgs.msg import Image, Range

from baxter_poker.robot.planning.postures import cup_down


def test_the_range_is_the_way_to_the_table_or_no_echo(live):
    def measure():
        return rospy.wait_for_message("/robot/range/left_hand_range/state", Range, 60).range

    live.recover()
    assert measure() == pytest.approx(65.535)
    arm, angles = live.baxter.arms["left"], live.baxter.joints("left")
    lowered = arm.solve(cup_down(0.6, 0.2, live.table.surface.z + 0.3), angles)
    live.until(lambda: live.baxter.command("left", lowered), 2.0)
    live.until(bool, 0.4)
    counts = rospy.wait_for_message("/robot/analog_io/left_hand_range/state", AnalogIOState, 60)
    assert counts.value == pytest.approx(300 + 80 - 28.8, abs=8)


def test_a_lost_camera_publishes_nothing(live, monkeypatch):
    frames, camera = [], live.simulation.cameras["right"]
    monkeypatch.setattr(camera, "delivering", False)
    listener = rospy.Subscriber("/cameras/right_hand_camera/image", Image, frames.append)
    assert live.until(listener.get_num_connections)
    assert not live.until(lambda: frames, 0.5)
    camera.delivering = True
    assert live.until(lambda: frames)
    listener.unregister()


@pytest.mark.parametrize(
    "command",
    ["rosrun baxter_poker simulator_node", "roslaunch baxter_poker sim.launch port:=0"],
)
def test_no_simulator_starts_beside_this_robot_or_touches_its_parameters(live, command):
    before = rospy.get_param("/")
    ran = subprocess.run(command.split(), capture_output=True, text=True, timeout=200)
    assert ran.returncode != 0
    assert "already has a robot (/poker/live)" in ran.stderr
    assert rospy.get_param("/") == before
