#!/usr/bin/env python3
"""Watches a whole graph play a hand to a showdown in Gazebo."""

import json
import time
import unittest
from xmlrpc.client import ServerProxy

import psutil
import rosgraph
import rospy
import rostest
from std_msgs.msg import String

from baxter_poker import msg
from baxter_poker.ros.graph import names
from baxter_poker.wiring import topics


def libraries(process):
    return " ".join(mapping.path for mapping in process.memory_maps())


class GazeboHand(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        rospy.init_node("gazebo_hand")
        cls.states, cls.truth = [], []
        rospy.Subscriber(topics.STATE.name, msg.TableState, cls.states.append)
        rospy.Subscriber(names.TRUTH, String, lambda line: cls.truth.append(json.loads(line.data)))
        while not any(event["event"] == "paid" for event in cls.truth):
            assert not rospy.is_shutdown()
            assert all(state.prompt.kind != "help" for state in cls.states)
            time.sleep(0.1)
        paid = [event["event"] for event in cls.truth].index("paid")
        cls.first_hand = cls.truth[: paid + 1]

    def test_the_game_saw_the_cards_and_chips_that_were_there(self):
        *events, paid = self.first_hand
        state = [state for state in self.states if state.hand == 1 and state.result][-1]
        lying = {event["row"]: event["cards"] for event in events if event["event"] == "cards"}
        assert (len(state.board), len(state.baxter.shown)) == (5, 2)
        assert list(state.board) == lying["board"]
        assert list(state.baxter.shown) == lying["baxter_cards"]
        assert list(state.person.shown) == lying["person_showdown"]
        assert paid["stacks"] == {"baxter": state.baxter.stack, "person": state.person.stack}

    def test_gazebo_runs_and_mujoco_does_not(self):
        with ServerProxy(rosgraph.Master(rospy.get_name()).lookupNode("/simulator")) as node:
            simulator = psutil.Process(node.getPid(rospy.get_name())[2])
        loaded = " ".join(map(libraries, [simulator, *simulator.children()]))
        assert "libgz-sim-physics-system" in loaded
        assert "libmujoco" not in loaded


if __name__ == "__main__":
    rostest.rosrun("baxter_poker", "gazebo_hand", GazeboHand)
