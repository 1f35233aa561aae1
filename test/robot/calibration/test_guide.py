import pytest
from msgspec.structs import replace

from baxter_poker.errors import InputError, PokerError
from baxter_poker.geometry.kinematics import Arm, untucked
from baxter_poker.geometry.poses import pose
from baxter_poker.interfaces.robot import Cause
from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.planning.postures import cup_down
from baxter_poker.sim.robot.model import baxter_links, to_urdf
from baxter_poker.table.layout import Gripper


class LedRobot:
    """A robot and its clock. It has no `command`, so a guide that moved an arm would fail."""

    def __init__(self, table, blunder=""):
        self.table, self.blunder, self.time, self.said = table, blunder, 0.0, []
        self.urdf = to_urdf(baxter_links(table.arms))

    def calibrate(self):
        return Guide(self, self, self.table, self.lead).calibrate()

    def lead(self, text, mark):
        """The first touch has the blunder, and is a long way off."""
        self.wrong = "" if self.said else self.blunder
        self.said.append(text)
        self.asked_at = self.time
        tip = cup_down(*mark.at, self.table.surface.z + 0.05 * bool(self.wrong))
        tip = tip @ pose(rpy=(0.5 * (self.wrong == "tilt"), 0, 0))
        self.angles = Arm(self.urdf, mark.side, 0.08).solve(tip, untucked(mark.side))

    def button(self, side):
        return self.wrong == "stuck" or self.time > self.asked_at + 1

    def joints(self, side):
        return self.angles + 0.02 * self.time * (self.wrong == "wobble")

    def alarms(self):
        return {Cause.CUFF} | {cause for cause in Cause if cause == self.wrong}

    def description(self):
        return self.urdf

    def show(self, image):
        assert image.shape == (600, 1024, 3)

    def now(self):
        return self.time

    def sleep_until(self, moment):
        self.time = moment


@pytest.mark.parametrize(
    ("blunder", "advice"),
    [
        ("tilt", "Point my hand straight down"),
        ("wobble", "Hold my hand still"),
        ("estop", "Enable the robot"),
        ("no_state", "Check the network"),
    ],
)
def test_a_doubtful_touch_is_asked_for_again(table, blunder, advice):
    robot = LedRobot(table, blunder)
    assert robot.calibrate().rms < 0.0005
    assert advice in robot.said[1]


def test_a_button_that_is_stuck_down_is_no_press(table):
    with pytest.raises(PokerError, match="left cuff was not pressed"):
        LedRobot(table, "stuck").calibrate()


def test_only_an_arm_with_a_gripper_is_led(table):
    bare = Gripper("none", 0.08)
    one = replace(table, arms=replace(table.arms, right=bare))
    assert [mark.side for mark in LedRobot(one).calibrate().residuals] == ["left"] * 3
    with pytest.raises(InputError, match="neither arm has a gripper"):
        LedRobot(replace(one, arms=replace(one.arms, left=bare))).calibrate()
