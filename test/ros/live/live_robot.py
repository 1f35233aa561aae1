"""A pytest plug-in: the simulator in a thread, where a test can press its buttons.

Its left arm has a cup and its right arm has fingers. ../test_live.py runs the suites that use it.
"""

import threading
import time
from contextlib import closing

import pytest
import rospy
from msgspec.structs import replace

from baxter_poker.geometry.poses import pose
from baxter_poker.ros.simulator.interface import present
from baxter_poker.ros.simulator.quirks import Quirks
from baxter_poker.sim.settings import SimSettings
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.table.layout import Gripper
from baxter_poker.table.loading import load_table
from baxter_poker.wiring.settings import Settings


class Live:
    def __init__(self, quirks, folder):
        table = load_table()
        self.table = replace(table, arms=replace(table.arms, right=Gripper("electric", 0.12)))
        self._between_steps = threading.Lock()
        self._started, self._ending = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, args=(quirks, folder), daemon=True)
        self._thread.start()
        assert self._started.wait(120)
        while not rospy.get_time():
            time.sleep(TICK)

    def close(self):
        self._ending.set()
        self._thread.join()

    def until(self, condition, seconds=3.0):
        """Whether it comes true within that much robot time."""
        deadline = rospy.get_time() + seconds
        while not condition() and rospy.get_time() < deadline:
            assert self._thread.is_alive()
            time.sleep(TICK)
        return bool(condition())

    def recover(self):
        """What an operator does after a stop."""
        self.baxter.press_estop(False)
        self.baxter.reset()
        self.baxter.enable(True)

    def offer_a_chip(self, side):
        chip = next(n for n, piece in enumerate(self.simulation.scene.pieces) if piece.value)
        with self._between_steps:
            tip = self.baxter.arms[side].tip(self.baxter.true_joints(side))
            self.simulation.world.place(chip, tip @ pose((0, 0, 0.001)))

    def _run(self, quirks, folder):
        simulation = Simulation(self.table, Settings(seed=1), SimSettings(robot="ideal"), folder)
        self.simulation, self.baxter = simulation, simulation.baxter
        scheduler = present(simulation, self.table, quirks)
        self._started.set()
        with closing(simulation):
            while not self._ending.wait(TICK):
                with self._between_steps:
                    scheduler.handle_messages()
                    simulation.step()
                    scheduler.tick()


def pytest_addoption(parser):
    parser.addoption("--driver", default="topics")
    parser.addoption("--awkward", action="store_true")


@pytest.fixture(scope="session")
def live(request, tmp_path_factory):
    rospy.set_param("/use_sim_time", True)
    rospy.set_param("/poker/robot/driver", request.config.getoption("driver"))
    rospy.init_node("live", [], disable_rosout=True, disable_signals=True)
    awkward = request.config.getoption("awkward")
    quirks = Quirks(latched=awkward, joints_late=0.04 * awkward, joints_split=awkward)
    with closing(Live(quirks, tmp_path_factory.mktemp("truth"))) as running:
        yield running
    rospy.signal_shutdown("done")


@pytest.fixture
def lose(monkeypatch):
    """Makes the network lose this process's messages on a topic: all, or those chosen."""

    def start(topic, chosen=lambda message: True):
        publisher = rospy.topics.get_topic_manager().get_publisher_impl(topic)
        publish = publisher.publish
        monkeypatch.setattr(publisher, "publish", lambda m, *to: chosen(m) or publish(m, *to))

    return start
