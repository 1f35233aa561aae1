"""`calibrate` as a lab runs it, on a drawn robot that it meets only through Baxter's topics."""

import json
import os
import pty
import queue
import re
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
import rosbag
import rospy

from baxter_poker.geometry.poses import pose
from baxter_poker.play.rehearsal import misplaced_simulation
from baxter_poker.robot.calibration.marks import card_marks, marks
from baxter_poker.ros.simulator.interface import present
from baxter_poker.ros.simulator.quirks import Quirks
from baxter_poker.sim.people.movements import Running
from baxter_poker.sim.people.operator import LeadingOperator
from baxter_poker.sim.simulation import TICK
from baxter_poker.sim.world.scene import out_of_sight
from baxter_poker.table.layout import Placement
from baxter_poker.table.loading import load_layout
from baxter_poker.table.placing import placed

TRUTH = Placement((0.01, -0.015, 0.0), 1.5)


def operate(simulation, layout, saved):
    """Do as the terminal says until the command ends, and return what it printed."""
    real, (keyboard, terminal), lines = placed(layout, TRUTH), pty.openpty(), queue.SimpleQueue()
    scheduler = present(simulation, real, Quirks())
    operator = LeadingOperator(simulation.baxter, layout, TRUTH, np.random.default_rng(1))
    leading = Running(operator.work())
    for piece in range(len(simulation.scene.pieces)):
        simulation.world.place(piece, out_of_sight(piece))

    def obey(line):
        print(line, file=sys.stderr)
        if asked := re.search(r"rest the tip on mark (\d)", line):
            operator.notice(marks(layout)[int(asked[1]) - 1])
        elif "Type yes" in line:
            while simulation.baxter.cuffs_held:
                step()
            for card, mark in enumerate(card_marks(real)):
                lying = pose((*mark.at, real.surface.z + 0.00015), (np.pi, 0, 0))
                simulation.world.place(card, lying)
            os.write(keyboard, b"yes\n")

    def step():
        scheduler.handle_messages()
        leading.step(TICK)
        simulation.step()
        scheduler.tick()
        time.sleep(TICK / 2)

    words = [sys.executable, "-m", "baxter_poker", "calibrate", "--json", "--save", saved]
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(words, text=True, **pipes) as command:
        threading.Thread(target=lambda: [*map(lines.put, command.stderr)], daemon=True).start()
        try:
            while command.poll() is None:
                step() if lines.empty() else obey(lines.get())
        finally:
            command.kill()
        return json.loads(command.stdout.read())


def test_the_table_and_the_robot_are_measured_and_a_bag_is_written(tmp_path):
    rospy.set_param("/use_sim_time", True)
    rospy.init_node("live", [], disable_rosout=True, disable_signals=True)
    layout, saved = load_layout(), tmp_path / "table.yaml"
    with misplaced_simulation(layout, TRUTH, 1, "drawn") as simulation:
        result = operate(simulation, layout, saved)
        assert simulation.baxter.contacts.count == 0
    assert result["problems"] == []
    assert result["turn_degrees"] == pytest.approx(TRUTH.turn, abs=0.6)
    for side, truth in simulation.baxter.traits.arms.items():
        found = load_layout(saved).robot.arm(side)
        assert np.corrcoef(found.lags, [joint.lag for joint in truth.joints])[0, 1] > 0.9
        assert found.camera.turn == pytest.approx(np.degrees(truth.camera.turn), abs=0.6)
        assert truth.cup.unsealed < found.vacuum_threshold < truth.cup.sealed
    with rosbag.Bag(result["bag"]) as bag:
        topics = bag.get_type_and_topic_info().topics
    assert {"/robot/joint_states", "/robot/limb/left/joint_command"} <= set(topics)
    assert topics["/poker/calibration/left/compressed"].message_count > 1
