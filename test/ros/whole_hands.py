#!/usr/bin/env python3
"""Sits in the person's seat of a whole graph, whose cameras start out covered."""

import json
import time
import unittest

import rosgraph
import rospy
import rostest
from std_msgs.msg import String

from baxter_poker import msg
from baxter_poker.ros.graph import names
from baxter_poker.wiring import topics

PLAYING_NODES = {f"/poker/{name}" for name in ("vision", "decision", "arm", "game", "web")}


class WholeHands(unittest.TestCase):
    """The tests are one game, in the order of their names."""

    @classmethod
    def setUpClass(cls):
        rospy.init_node("whole_hands")
        cls.states, cls.truth, cls.commands, cls.answered = [], [], [], {0}
        rospy.Subscriber(topics.STATE.name, msg.TableState, cls.states.append)
        rospy.Subscriber(names.TRUTH, String, lambda line: cls.truth.append(json.loads(line.data)))
        cls.answers = rospy.Publisher(topics.ANSWER.name, msg.Answer, queue_size=10, latch=True)

    def next_prompt(self):
        while not (self.states and self.states[-1].prompt.number not in self.answered):
            assert not rospy.is_shutdown()
            time.sleep(0.02)
        return self.states[-1].prompt

    def answer(self, *wishes):
        prompt = self.next_prompt()
        offered = {choice.name: choice for choice in prompt.choices}
        choice = next(offered[wish] for wish in wishes if wish in offered)
        self.answered.add(prompt.number)
        self.answers.publish(msg.Answer(prompt.number, choice.name, choice.least, "", False))

    def finish_hand(self, *wishes):
        while self.next_prompt().kind != "deal":
            self.answer(*wishes)
        state = self.states[-1]
        while not (payouts := [e for e in self.truth if e["event"] == "paid"][state.hand - 1 :]):
            assert not rospy.is_shutdown()
            time.sleep(0.02)
        [paid] = payouts
        assert paid["hand"] == state.hand
        assert paid["stacks"] == {"baxter": state.baxter.stack, "person": state.person.stack}
        assert paid["baxter_showed"] == list(state.baxter.shown)
        return state

    def test_1_with_the_camera_covered_baxter_asks_for_help_and_does_not_act(self):
        self.answer("deal")
        prompt = self.next_prompt()
        assert prompt.kind == "help"
        assert prompt.text.startswith("I cannot see the table")
        limbs = [f"/robot/limb/{side}/joint_command" for side in ("left", "right")]
        listeners = [rospy.Subscriber(t, msg.JointCommand, self.commands.append) for t in limbs]
        rospy.sleep(3)
        assert all(listener.get_num_connections() for listener in listeners)
        assert not self.commands
        assert self.next_prompt() == prompt
        assert not self.states[-1].record.verbs
        for listener in listeners:
            listener.unregister()

    def test_2_a_hand_goes_to_a_showdown(self):
        self.answer("retry")
        state = self.finish_hand("check", "call")
        lying = {event["row"]: event["cards"] for event in self.truth if event["event"] == "cards"}
        assert list(state.board) == lying["board"]
        assert list(state.person.shown) == lying["person_showdown"]
        assert list(state.baxter.shown) == lying["baxter_cards"]
        assert (len(state.board), len(state.baxter.shown)) == (5, 2)
        assert state.explanations[0].run.transitions

    def test_3_a_hand_ends_in_a_fold(self):
        self.answer("deal")
        state = self.finish_hand("fold")
        assert state.person.folded
        assert state.result.startswith("Baxter wins")
        assert list(state.record.holes) == ["", ""]

    def test_4_no_playing_node_hears_the_ground_truth(self):
        master = rosgraph.Master(rospy.get_name())
        published, subscribed, _ = map(dict, master.getSystemState())
        assert all(master.lookupNode(node) for node in PLAYING_NODES)
        from_simulator = [topic for topic, nodes in published.items() if "/simulator" in nodes]
        robots_own = (
            "/robot/",
            "/cameras/",
            "/clock",
            "/rosout",
            topics.ANSWER.name,
            topics.ORDER.name,
            topics.ORDER.successor.name,
        )
        heard = {
            topic: PLAYING_NODES & set(subscribed.get(topic, ()))
            for topic in from_simulator
            if not topic.startswith(robots_own)
        }
        assert heard == {
            names.TRUTH: set(),
            names.PERSON_CARDS: {"/poker/web"},
            names.PERSON_VIEW: set(),
            topics.SPEED.name: {"/poker/web"},
        }


if __name__ == "__main__":
    rostest.rosrun("baxter_poker", "whole_hands", WholeHands)
