#!/usr/bin/env python3
"""Is the operator who starts a game, and then the person who folds."""

import json
import os
import time
import unittest
from pathlib import Path
from statistics import pstdev

import rospy
import rostest
from sensor_msgs.msg import Image, JointState
from std_msgs.msg import Bool, String

from baxter_poker import msg
from baxter_poker.ros.graph import names
from baxter_poker.ros.launching.master import Master
from baxter_poker.wiring import topics

ENCODER_COUNT = 0.000383


def heard(topic, kind):
    messages = []
    rospy.Subscriber(topic, kind, messages.append)
    return messages


def until(condition, meanwhile=lambda: None):
    while not condition():
        assert not rospy.is_shutdown()
        meanwhile()
        time.sleep(0.05)


class OperatedHand(unittest.TestCase):
    def setUp(self):
        rospy.init_node("operator")
        self.states = heard(topics.STATE.name, msg.TableState)
        self.statuses = heard(topics.ARM_STATUS.name, msg.ArmStatus)
        self.truth = heard(names.TRUTH, String)
        self.views = heard(topics.OPERATOR_VIEW.name, msg.OperatorView)
        self.commands = heard("/robot/limb/right/joint_command", msg.JointCommand)
        self.answers = rospy.Publisher(topics.ANSWER.name, msg.Answer, queue_size=10, latch=True)
        self.orders = rospy.Publisher(topics.ORDER.name, msg.Order, queue_size=10)
        self.answered = 0

    def next_prompt(self):
        until(lambda: self.states and self.states[-1].prompt.number > self.answered)
        self.answered = self.states[-1].prompt.number
        return self.states[-1].prompt

    def answer(self, kind, choice):
        prompt = self.next_prompt()
        assert prompt.kind == kind, prompt.text
        self.answers.publish(msg.Answer(prompt.number, choice, 0, "", False))

    def check_that_it_is_like_rethinks(self):
        image = rospy.wait_for_message("/cameras/left_hand_camera/image", Image)
        assert (image.width, image.height, image.encoding) == (800, 800, "rgb8")
        graph = Master().graph()
        assert "/cameras/open" not in graph.services
        assert "/robot/limb/left/set_speed_ratio" not in graph.subscribers
        assert "estop" in self.statuses[-1].causes  # it starts disabled

    def check_that_the_joints_jitter(self):
        logs = Path(os.environ.get("BAXTER_POKER_DATA", "") + "/baxter/recorded")
        assert rospy.get_param("/simulator/jitter_logs") == (str(logs) if logs.is_dir() else "")
        states = heard("/robot/joint_states", JointState)
        until(lambda: len(states) > 200)
        angles = [s.position[s.name.index("left_s0")] for s in states[:200] if "left_s0" in s.name]
        assert 0.3 < pstdev(angles) / ENCODER_COUNT < 3

    def test_a_hand_is_played_once_the_operator_has_resumed(self):
        until(lambda: self.statuses)
        self.answer("deal", "deal")
        rospy.sleep(1.5)
        assert self.statuses[-1].motion == "stopped"
        assert "pause" in self.statuses[-1].causes
        assert not self.commands

        if rospy.get_param("~rethink", False):
            self.check_that_it_is_like_rethinks()
            self.enable = rospy.Publisher("/robot/set_super_enable", Bool, queue_size=1, latch=True)
            self.enable.publish(True)
        else:
            self.check_that_the_joints_jitter()
        resume = msg.Order(kind="resume")
        until(lambda: self.statuses[-1].motion != "stopped", lambda: self.orders.publish(resume))
        by_example = not rospy.get_param("/poker/launched/decision")
        if by_example:
            self.answer("action", "call")
        self.answer("action", "fold")
        assert self.next_prompt().kind == "deal"
        if by_example:
            [why] = self.states[-1].explanations
            assert (why.action, *why.reasons) == ("raise to 4", "I have a pair or a high card")

        until(lambda: any('"clearance"' in line.data for line in self.truth))
        state, events = self.states[-1], [json.loads(line.data) for line in self.truth]
        [paid] = [event for event in events if event["event"] == "paid"]
        assert paid["stacks"] == {"baxter": state.baxter.stack, "person": state.person.stack}
        assert state.baxter.stack > state.person.stack
        assert {command.mode for command in self.commands} == {msg.JointCommand.POSITION_MODE}
        [lying] = [
            e["cards"] for e in events if e["event"] == "cards" and e["row"] == "baxter_cards"
        ]
        assert any(list(view.cards) == lying for view in self.views)
        [arms] = [event for event in events if event["event"] == "clearance"]
        assert arms["collisions"] == 0
        assert arms["metres"] > 0
        assert 0 < arms["top_tip_speed"] <= 0.25


if __name__ == "__main__":
    rostest.rosrun("baxter_poker", "operated_hand", OperatedHand)
