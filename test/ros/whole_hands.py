#!/usr/bin/env python3
"""Sits in the person's seat of a whole graph, whose cameras start out covered."""

import json
import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from xmlrpc.client import ServerProxy

import api_page
import numpy as np
import rosbag
import rosgraph
import rospy
import rostest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from sensor_msgs.msg import Image, JointState
from std_msgs.msg import String
from tf2_msgs.msg import TFMessage
from visualization_msgs.msg import MarkerArray

from baxter_poker import msg
from baxter_poker.geometry.kinematics import joint_names, measured_arms
from baxter_poker.geometry.poses import from_quaternion
from baxter_poker.ros.graph import names
from baxter_poker.table.loading import load_table
from baxter_poker.wiring import topics

PLAYING_NODES = {f"/poker/{name}" for name in ("vision", "decision", "arm", "game", "web")}
NODES = {*PLAYING_NODES, "/simulator"}


def heard(topic, kind):
    messages = []
    rospy.Subscriber(topic, kind, messages.append)
    return messages


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def signal_node(node, number):
    with ServerProxy(rosgraph.Master(rospy.get_name()).lookupNode(node)) as proxy:
        os.kill(proxy.getPid(rospy.get_name())[2], number)


def in_base(frame, transforms):
    """Raises `KeyError` if the frame is not joined to `base`."""
    if frame == "base":
        return np.eye(4)
    at, turn = transforms[frame].transform.translation, transforms[frame].transform.rotation
    own = from_quaternion((at.x, at.y, at.z), (turn.w, turn.x, turn.y, turn.z))
    return in_base(transforms[frame].header.frame_id, transforms) @ own


def reread(bag):
    """With no master to ask."""
    command = [sys.executable, "-m", "baxter_poker", "reread", "--json", str(bag)]
    alone = {name: text for name, text in os.environ.items() if name != "ROS_MASTER_URI"}
    done = subprocess.run(command, env=alone, stdout=subprocess.PIPE, check=False)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


class WholeHands(unittest.TestCase):
    """The tests are one game, in the order of their names."""

    @classmethod
    def setUpClass(cls):
        rospy.init_node("whole_hands")
        cls.states, cls.truth, cls.commands, cls.answered = [], [], [], {0}
        rospy.Subscriber(topics.STATE.name, msg.TableState, cls.states.append)
        rospy.Subscriber(names.TRUTH, String, lambda line: cls.truth.append(json.loads(line.data)))
        cls.drawings = heard(names.TABLE_MARKERS, MarkerArray)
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

        def cards_drawn():
            return [{m.text for m in d.markers if m.ns == "cards"} - {""} for d in self.drawings]

        until(lambda: {*state.board, *state.person.shown, *state.baxter.shown} in cards_drawn())
        before_the_showdown = [
            cards for cards in cards_drawn() if not cards >= {*state.person.shown}
        ]
        assert set().union(*before_the_showdown) == set(state.board)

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
            names.CARDS_OF.format("person"): {"/poker/web"},
            names.PERSON_VIEW: set(),
            "/tf": set(),
            "/tf_static": set(),
            "/diagnostics": set(),
            topics.SPEED.name: {"/poker/web"},
        }

    def test_5_the_frames_are_one_tree_with_the_grippers_where_the_joints_put_them(self):
        fixed, joints = heard("/tf_static", TFMessage), heard("/robot/joint_states", JointState)
        until(lambda: len(fixed) == 2 and joints)
        moving = rospy.wait_for_message("/tf", TFMessage)
        transforms = {t.child_frame_id: t for tf in (*fixed, moving) for t in tf.transforms}
        poses = {frame: in_base(frame, transforms) for frame in ("base", *transforms)}
        stamp, table = moving.transforms[0].header.stamp, load_table()
        [state] = until(lambda: [state for state in joints if state.header.stamp == stamp])
        for side, arm in measured_arms(rospy.get_param("/robot_description"), table).items():
            angles = np.array([state.position[state.name.index(j)] for j in joint_names(side)])
            assert np.allclose(poses[f"{side}_gripper"], arm.tip(angles), atol=1e-4)
        assert np.allclose(poses["poker/board.2"][:3, 3], (*table.spots.board[2], table.surface.z))
        overlay = rospy.wait_for_message(f"{names.OVERLAY}/left", Image).header
        assert (overlay.frame_id, overlay.stamp.is_zero()) == ("left_hand_camera", False)

        path = rospy.wait_for_message(names.PATH_MARKERS, MarkerArray).markers[-1]
        end = (path.points[-1].x, path.points[-1].y, path.points[-1].z)
        assert np.linalg.norm(poses[f"{path.ns}_gripper"][:3, 3] - end) < 0.03

        differences = [
            *api_page.link_differences(NODES),
            *api_page.parameter_differences(),
            *api_page.frame_differences(poses),
        ]
        assert not differences, "\n".join(["docs/ros.md is out of date:", *differences])

    def test_6_every_node_reports_and_one_that_is_killed_is_an_error(self):
        arrays = heard("/diagnostics", DiagnosticArray)

        def at(level):
            return {s.name for array in arrays for s in array.status if s.level == level}

        healthy = {f"{node}: status" for node in NODES} | {f"{n}: heartbeat" for n in PLAYING_NODES}
        until(lambda: at(DiagnosticStatus.OK) >= healthy)
        assert not at(DiagnosticStatus.ERROR)
        signal_node("/poker/decision", signal.SIGKILL)
        until(lambda: "/poker/decision: heartbeat" in at(DiagnosticStatus.ERROR))

    def test_7_the_bag_reads_the_same_again_unless_a_frame_is_swapped(self):
        bag = Path(rospy.get_param("~bag"))
        swapped = bag.with_name("swapped.bag")
        signal_node("/poker/recorder", signal.SIGINT)
        until(lambda: not bag.with_suffix(".bag.active").exists())
        self.addCleanup(bag.unlink)
        status, looks = reread(bag)
        assert status == 0, [look for look in looks if not look["same"]]
        read = {
            card for look in looks if look["request"] == "read" for card in look["today"]["cards"]
        }
        lay = [event["cards"] for event in self.truth if event["event"] == "cards"]
        assert set().union(*lay) >= read >= set(max(lay, key=len))

        with rosbag.Bag(str(bag)) as source, rosbag.Bag(str(swapped), "w") as copy:
            self.addCleanup(swapped.unlink)
            recorded = [look for _, look, _ in source.read_messages(names.LOOKS)]
            first, second = [look for look in recorded if look.request == "read"][:2]
            frames = {f.header.stamp: f for _, f, _ in source.read_messages(names.LOOKED_AT)}
            frames[second.frames[0].stamp].data = frames[first.frames[0].stamp].data
            for look in recorded[: recorded.index(second) + 1]:
                for header in look.frames:
                    copy.write(names.LOOKED_AT, frames[header.stamp], look.header.stamp)
                copy.write(names.LOOKS, look, look.header.stamp)
        status, looks = reread(swapped)
        assert status == 1
        assert [look for look in looks if not look["same"]] == looks[-1:]


if __name__ == "__main__":
    rostest.rosrun("baxter_poker", "whole_hands", WholeHands)
