"""A lab: the robot and its master on one machine, the playing nodes on another, in real time.

test_two_machines.py runs this in a network namespace of its own, which is the robot's machine.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import rosgraph
import rospy
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from baxter_poker import msg
from baxter_poker.ros.graph import names
from baxter_poker.wiring import topics

ROBOT, WORKSTATION = "10.77.0.1", "10.77.0.2"
SIMULATOR = """<launch><node pkg="baxter_poker" type="simulator_node" name="simulator">
    <param name="robot" value="ideal"/> <!-- whose encoders stand still when its arms do -->
</node></launch>"""
LAUNCH = Path(__file__).parents[2] / "launch"


def until(condition, meanwhile=lambda: None):
    while not condition():
        meanwhile()
        time.sleep(0.05)


def ip(words, on=()):
    subprocess.run([*on, "ip", *words.split()], check=True)


def wire_up():
    """Gives the words that run a command on the workstation."""
    holder = subprocess.Popen(["unshare", "--net", "sleep", "infinity"])
    until(lambda: os.readlink(f"/proc/{holder.pid}/ns/net") != os.readlink("/proc/self/ns/net"))
    workstation = ["nsenter", "--target", str(holder.pid), "--net"]
    ip(f"link add cable type veth peer name cable netns {holder.pid}")
    for address, machine in ((ROBOT, ()), (WORKSTATION, workstation)):
        for words in ("link set lo up", f"address add {address}/24 dev cable", "link set cable up"):
            ip(words, machine)
    return workstation


class Lab:
    """The operator and the person, with a view of the arms from the robot's side of the cable."""

    def __init__(self):
        rospy.init_node("lab")
        self.state, self.status, self.truth = msg.TableState(), msg.ArmStatus(), []
        self.angles = self.speeds = np.zeros(1)
        rospy.Subscriber(
            topics.STATE.name, msg.TableState, lambda state: setattr(self, "state", state)
        )
        rospy.Subscriber(
            topics.ARM_STATUS.name, msg.ArmStatus, lambda s: setattr(self, "status", s)
        )
        rospy.Subscriber(names.TRUTH, String, lambda line: self.truth.append(json.loads(line.data)))
        rospy.Subscriber("/robot/joint_states", JointState, self._on_joints, queue_size=1)
        self.answers = rospy.Publisher(topics.ANSWER.name, msg.Answer, queue_size=10)
        self.orders = rospy.Publisher(topics.ORDER.name, msg.Order, queue_size=10)

    def attend(self):
        """Resume after any stop, since a busy computer causes some, and fold when asked."""
        if self.status.motion == "stopped":
            self.orders.publish(msg.Order(kind="resume"))
        if self.state.prompt.number and not self.state.result:
            choice = self.state.prompt.choices[0].name
            self.answers.publish(msg.Answer(prompt=self.state.prompt.number, choice=choice))

    def paid(self):
        return [event for event in self.truth if event["event"] == "paid"]

    def _on_joints(self, joints):
        if "left_s0" in joints.name:
            self.angles, self.speeds = np.array(joints.position), np.abs(joints.velocity)


def main(folder):
    workstation = wire_up()
    os.environ.update(ROS_MASTER_URI=f"http://{ROBOT}:11311", ROS_IP=ROBOT, ROS_HOME=str(folder))
    (folder / "simulator.launch").write_text(SIMULATOR)
    subprocess.Popen(["roslaunch", folder / "simulator.launch"])
    until(rosgraph.is_master_online)
    lab = Lab()
    until(lambda: lab.angles.any())
    arguments = ["policy:=raise", "seed:=1", "port:=0", f"log:={folder}", "state_timeout:=1"]
    launch = ["env", f"ROS_IP={WORKSTATION}", "roslaunch", LAUNCH / "robot.launch", *arguments]
    subprocess.Popen([*workstation, *launch])

    until(lambda: lab.state.activity == "Reading my card" and lab.speeds.max() > 0.2, lab.attend)
    ip("link set cable down", workstation)
    time.sleep(3)
    seen = {"speed_when_cut": lab.speeds.max()}
    ip("link set cable up", workstation)
    until(lambda: lab.status.motion == "stopped")
    seen["causes"] = lab.status.causes
    time.sleep(3)
    angles = lab.angles
    time.sleep(2)
    seen.update(drift_until_resumed=np.abs(lab.angles - angles).max(), motion=lab.status.motion)

    until(lab.paid, lab.attend)
    seen["stacks"] = {"baxter": lab.state.baxter.stack, "person": lab.state.person.stack}
    (folder / "seen.json").write_text(json.dumps({**seen, "paid": lab.paid()[0]}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
