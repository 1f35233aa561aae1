"""The unmodified SDK drives the simulator."""

import baxter_interface as sdk
import pytest
import rospy
from baxter_core_msgs.srv import SolvePositionIK
from geometry_msgs.msg import Point, Pose, PoseStamped, Quaternion
from sensor_msgs.msg import Image

pytestmark = pytest.mark.usefixtures("live")


def test_robot_enable_goes_through_every_state_of_the_estop(live):
    robot = sdk.RobotEnable(versioned=True)
    robot.stop()
    assert robot.state().estop_button == 2
    robot.enable()
    assert live.baxter.enabled
    live.baxter.press_estop(True)
    assert live.until(lambda: robot.state().estop_button == 1)
    with pytest.raises(OSError, match="E-Stop Engaged"):
        robot.enable()
    live.baxter.press_estop(False)
    assert live.until(lambda: robot.state().estop_button == 3)
    robot.reset()
    robot.enable()
    robot.disable()
    assert not live.baxter.enabled
    robot.enable()


def test_limb_moves_by_position_and_by_velocity(live):
    limb = sdk.Limb("left")
    goal = limb.joint_angle("left_s1") - 0.04
    limb.move_to_joint_positions({"left_s1": goal})
    assert live.baxter.joints("left")[1] == pytest.approx(goal, abs=0.01)
    live.until(lambda: limb.set_joint_velocities({"left_s0": 0.2}), 0.6)
    assert limb.joint_velocity("left_s0") == pytest.approx(0.2, abs=0.04)
    assert limb.endpoint_velocity()["angular"].z == pytest.approx(0.2, abs=0.04)
    limb.exit_control_mode()


def test_the_ik_service_finds_the_endpoint_and_refuses_the_far_wall():
    limb = sdk.Limb("right")
    position, orientation = limb.endpoint_pose().values()
    poses = [Pose(Point(*place), Quaternion(*orientation)) for place in (position, (3, 0, 0))]
    solve = rospy.ServiceProxy(
        "/ExternalTools/right/PositionKinematicsNode/IKService", SolvePositionIK
    )
    answer = solve([PoseStamped(pose=pose) for pose in poses], [], 0)
    assert (answer.isValid, answer.result_type) == ([True, False], b"\x02\x00")
    angles = dict(zip(answer.joints[0].name, answer.joints[0].position))
    assert angles == pytest.approx(limb.joint_angles(), abs=0.01)


def test_the_suction_gripper_takes_a_chip(live):
    cup = sdk.Gripper("left")
    live.offer_a_chip("left")
    assert cup.type() == "suction"
    assert cup.close(block=True)
    assert cup.vacuum_sensor() >= cup.parameters()["vacuum_sensor_threshold"]
    assert cup.open(block=True)
    assert not cup.vacuum()


def test_the_electric_gripper_moves_only_once_it_is_calibrated(live):
    fingers = sdk.Gripper("right", versioned=True)
    assert (fingers.type(), fingers.close()) == ("electric", False)
    assert fingers.calibrate()
    assert fingers.command_position(70, block=True)
    live.offer_a_chip("right")
    assert fingers.close(block=True)
    assert fingers.gripping()
    assert fingers.position() > 50
    assert fingers.clear_calibration()


def test_the_head_pans_and_nods(live):
    head = sdk.Head()
    head.set_pan(0.3)
    assert live.baxter.angles[-1] == pytest.approx(0.3, abs=0.14)
    head.command_nod()


def test_a_camera_is_opened_and_closed(live):
    camera = sdk.CameraController("left_hand_camera")
    camera.resolution = (640, 400)
    image = rospy.wait_for_message("/cameras/left_hand_camera/image", Image, 60)
    assert (image.width, image.height, image.encoding) == (640, 400, "bgra8")
    with pytest.raises(AttributeError, match="Close a different camera"):
        sdk.CameraController("head_camera")
    camera.close()
    with pytest.raises(AttributeError):
        sdk.CameraController("left_hand_camera")


def test_a_navigators_light_is_switched(live):
    navigator = sdk.Navigator("torso_left")
    navigator.outer_led = True
    assert live.until(lambda: navigator.outer_led)
    assert (navigator.inner_led, navigator.button0, navigator.wheel) == (False, False, 0)


def test_digital_io_reads_the_cuff(live):
    cuff = sdk.DigitalIO("right_lower_cuff")
    assert (cuff.state, cuff.is_output) == (False, False)
    live.baxter.cuffs_held.add("right")
    assert live.until(lambda: cuff.state)
    live.baxter.cuffs_held.clear()


def test_analog_io_sets_the_fan_and_reads_the_range():
    fan = sdk.AnalogIO("torso_fan")
    fan.set_output(40)
    assert fan.state() == 40
    assert sdk.AnalogIO("right_hand_range").state() == pytest.approx(65535)
