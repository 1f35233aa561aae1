"""What both drivers must do. The first tests keep their order: fingers start uncalibrated."""

import numpy as np
import pytest
import rospy
from baxter_poker.msg import JointCommand
from baxter_poker.srv import CloseCamera
from msgspec.structs import replace
from sensor_msgs.msg import JointState
from std_msgs.msg import Header

from baxter_poker.errors import InputError
from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.interfaces.robot import ArmError, Cause
from baxter_poker.ros.drivers.by_topics import TopicLimb
from baxter_poker.ros.drivers.cameras import TopicCameras, powered_cameras
from baxter_poker.ros.drivers.choice import connect_robot
from baxter_poker.ros.launching.master import Master

FINGERS = "/robot/end_effector/right_gripper"


@pytest.fixture(scope="module")
def robot(live):
    """Connected while the E-stop is pressed."""
    live.baxter.press_estop(True)
    return connect_robot(live.table)


@pytest.fixture
def ready(live, robot):
    live.recover()
    assert live.until(lambda: not robot.alarms())


def listen(topic):
    """On a topic whose type this process already knows, from the simulator."""
    heard = []
    rospy.Subscriber(topic, rospy.AnyMsg, heard.append)
    return heard


def test_a_stopped_robot_is_left_stopped_and_its_fingers_still(live, robot):
    commands = listen(f"{FINGERS}/command")
    robot.grip("right")
    robot.release("right")
    live.baxter.press_estop(False)
    assert not live.until(lambda: live.baxter.enabled or not live.baxter.stopped, 0.4)
    assert robot.alarms() == {Cause.ESTOP}
    assert {command.command for command in commands} <= {"configure"}


def test_fingers_that_calibrate_but_do_not_close_are_refused(live, robot, ready, lose, monkeypatch):
    monkeypatch.setattr("baxter_poker.ros.drivers.grippers._STEP_SECONDS", 1.6)
    lose(f"{FINGERS}/command", lambda command: command.command == "go")
    with pytest.raises(ArmError, match=r"right gripper does not .* clear its fingers"):
        robot.release("right")
    assert live.until(lambda: not live.baxter.grippers["right"].calibrated)
    live.until(bool, 0.2)


def test_fingers_are_calibrated_and_then_closed_and_opened(live, robot, ready):
    commands = listen(f"{FINGERS}/command")
    robot.release("right")
    assert live.baxter.grippers["right"].calibrated
    sent = dict.fromkeys((c.command, c.args) for c in commands if c.command != "configure")
    assert list(sent) == [
        ("calibrate", ""),
        ("go", '{"position": 0.0}'),
        ("go", '{"position": 100.0}'),
    ]


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_gripper_holds_a_chip_and_never_thin_air(live, robot, ready, side):
    robot.grip(side)
    assert not live.until(lambda: robot.holding(side), 0.7)
    robot.release(side)
    live.until(bool, 0.2)
    live.offer_a_chip(side)
    robot.grip(side)
    assert live.until(lambda: robot.holding(side))
    robot.release(side)
    assert live.until(lambda: not robot.holding(side))


def test_a_lost_gripper_command_is_sent_again(live, robot, ready, lose):
    fates = iter([True])
    lose("/robot/end_effector/left_gripper/command", lambda _: next(fates, False))
    live.offer_a_chip("left")
    robot.grip("left")
    assert live.until(lambda: robot.holding("left"))
    robot.release("left")


@pytest.mark.parametrize("lost", [1, 4], ids=["resent at once", "resent before the grip"])
def test_lost_suction_settings_arrive_before_the_next_command(live, robot, ready, lose, lost):
    fates, cup = iter([True] * lost), live.baxter.grippers["left"]
    lose("/robot/end_effector/left_gripper/command", lambda _: next(fates, False))
    live.offer_a_chip("left")
    robot.set_suction("left", 10 + lost, 0.02)
    robot.grip("left")
    assert (cup.threshold, cup.blow_off) == (10 + lost, 0.02)
    sealed = live.baxter.traits.arms["left"].cup.sealed
    assert live.until(lambda: robot.vacuum("left") == pytest.approx(sealed, abs=0.5))
    assert robot.vacuum("right") == 0
    robot.release("left")


def test_a_driver_that_is_started_again_keeps_hold_of_its_chip(live, robot, ready):
    live.offer_a_chip("right")
    robot.grip("right")
    assert live.until(lambda: robot.holding("right"))
    second = connect_robot(live.table)
    assert not live.until(lambda: not second.holding("right"), 0.5)
    second.release("right")
    assert live.until(lambda: not second.holding("right"))


def test_a_gripper_that_is_not_the_table_files_is_refused(live, robot):
    arms = live.table.arms
    with pytest.raises(
        InputError, match=r"arms\.right\.kind is suction, and the robot reports electric"
    ):
        connect_robot(replace(live.table, arms=replace(arms, right=arms.left)))


def test_an_arm_follows_position_commands_and_the_other_stays(live, robot, ready):
    commands = listen("/robot/limb/right/joint_command")
    left, goal = robot.joints("left"), robot.joints("right") + np.linspace(0.02, 0.08, 7)

    def arrives():
        robot.command("right", goal)
        return np.abs(robot.joints("right") - goal).max() < 0.005

    assert live.until(arrives)
    assert live.baxter.joints("right") == pytest.approx(goal, abs=0.005)
    assert robot.joints("left") == pytest.approx(left, abs=0.001)
    assert {command.mode for command in commands} == {JointCommand.POSITION_MODE}


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize(("where", "cause"), [("cuffs_held", "cuff"), ("colliding", "collision")])
def test_a_touch_is_an_alarm_while_it_lasts(live, robot, ready, side, where, cause):
    getattr(live.baxter, where).add(side)
    assert live.until(lambda: robot.alarms() == {Cause(cause)})
    getattr(live.baxter, where).clear()
    assert live.until(lambda: not robot.alarms())


def test_a_disabled_robot_is_an_alarm(live, robot, ready):
    live.baxter.enable(False)
    assert live.until(lambda: robot.alarms() == {Cause.ESTOP})


@pytest.mark.parametrize("topic", ["/robot/state", "/robot/joint_states"])
def test_silence_is_an_alarm_though_the_fingers_go_on_reporting(live, robot, ready, lose, topic):
    lose(topic, lambda message: len(getattr(message, "name", "")) != 2)
    assert live.until(lambda: robot.alarms() == {Cause.NO_STATE}, 1.0)


def test_joints_that_fall_silent_are_an_alarm_though_the_rest_report(live, robot, ready, lose):
    lose("/robot/joint_states", lambda message: "right_s0" in message.name)
    assert live.until(lambda: robot.alarms() == {Cause.NO_STATE}, 1.0)


def test_a_reading_is_the_newest_even_after_a_burst(live, robot, lose):
    """Nor does a value that is no angle get through."""
    if not isinstance(robot._limbs["left"], TopicLimb):
        pytest.skip("the SDK reads its own")
    lose("/robot/joint_states", lambda message: message.header.frame_id != "burst")
    publisher = rospy.Publisher("/robot/joint_states", JointState, queue_size=6)
    live.until(bool, 0.2)
    for angle in (0.1, 0.2, np.nan):
        for names in (joint_names("left")[:3], joint_names("left")[3:]):
            publisher.publish(Header(frame_id="burst"), names, [angle] * len(names), [], [])
    assert live.until(lambda: robot.joints("left").tolist() == [0.2] * 7)


def test_a_robot_whose_clock_is_off_raises_no_alarm(live, robot, ready, monkeypatch):
    monkeypatch.setattr(live.baxter, "clock_offset", -3.0)
    assert not live.until(robot.alarms, 0.7)


def test_each_cuffs_round_button_is_read(live, robot):
    live.baxter.buttons_held.add("right")
    assert live.until(lambda: robot.button("right"))
    assert not robot.button("left")
    live.baxter.buttons_held.clear()
    assert live.until(lambda: not robot.button("right"))


def test_a_picture_reaches_the_lcd(live, robot):
    robot.show(np.full((60, 100, 3), (10, 20, 30), np.uint8))
    assert live.until(lambda: live.baxter.lcd[0, 0].tolist() == [10, 20, 30])


def test_power_is_taken_from_the_head_camera_and_the_whole_sensor_opened(live, monkeypatch):
    monkeypatch.setattr("baxter_poker.ros.simulator.cameras._POWER_UP_SECONDS", 0.2)
    rospy.ServiceProxy("/cameras/close", CloseCamera)("left_hand_camera")
    assert live.until(lambda: powered_cameras() == ["right_hand_camera", "head_camera"])
    cameras = TopicCameras()
    cameras.open()
    image, intrinsics = next(cameras.frames("left"))
    assert image.shape == (800, 1280, 3)
    assert intrinsics.matrix[:2, 2].tolist() == [651.3, 405.8]


def test_the_driver_has_no_way_to_enable_or_reset_the_robot(robot):
    assert [topic for topic in Master().graph().publishers if "set_super" in topic] == []
