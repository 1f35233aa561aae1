"""The simulator node: a Baxter that the other nodes cannot tell from the robot, and a person."""

from __future__ import annotations

import os
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
import rosgraph
import rospy

from baxter_poker.records.folders import log_folder
from baxter_poker.ros.graph.diagnostics import OK, report
from baxter_poker.ros.graph.liveness import PLAYING_NODES
from baxter_poker.ros.graph.messages import RosBus
from baxter_poker.ros.graph.runtime import game_settings, game_table, parameter, wait_for
from baxter_poker.ros.launching.master import Master, refuse_another_robot
from baxter_poker.ros.simulator.interface import present
from baxter_poker.ros.simulator.person import PersonTopics
from baxter_poker.ros.simulator.quirks import Quirks
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.sim.people_topics import PeopleTopics
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.settings import TRUTH_FILE, SimSettings
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.table.layout import SIDES

_GRACE = (1.5 * TICK, 8.5 * TICK)
"""While a moving arm's last command is this old, the clock waits a little for the next."""
_WAIT_SECONDS = 0.15
_LAST_WORDS_SECONDS = 0.7
_UNDER_WAY = 0.01  # rad


def main() -> None:
    refuse_another_robot(Master(rosgraph.get_master_uri()))
    defaults, quirks = SimSettings(), parameter("~manner", Quirks, {})
    settings = SimSettings(
        parameter("~world", str, defaults.world),
        parameter("~opponent", str, defaults.opponent),
        tuple(parameter("~faults", str, "").replace(",", " ").split()),
        parameter("~speed", float, defaults.speed),
        parameter("~gui", bool, defaults.gui),
        parameter("~tip_error", float, 0) if rospy.get_param("~tip_error", "") != "" else None,
        parameter("~robot", str, defaults.robot),
        parameter("~jitter_logs", str, defaults.jitter_logs),
        parameter("~room", str, defaults.room),
    )
    table, log = game_table(), parameter("/poker/log", str, "")
    if game_settings().study:  # where `log` is the whole study's, and erasure would miss it
        wait_for("the participant's folder", lambda: parameter("/poker/resume", str, ""))
        log = parameter("/poker/resume", str, "")
    with TemporaryDirectory() as scratch:
        folder = log_folder(log, TRUTH_FILE) if log else Path(scratch)
        with closing(Simulation(table, game_settings(), settings, folder)) as simulation:
            _serve(simulation, present(simulation, table, quirks))
    # This node's end ends the others, which first have to hear that the game is over.
    time.sleep(0 if rospy.is_shutdown() else _LAST_WORDS_SECONDS)


def _serve(simulation: Simulation, scheduler: Scheduler) -> None:
    baxter = simulation.baxter
    person = PersonTopics(scheduler, simulation)
    people = PeopleTopics(RosBus(scheduler.inbox.put), simulation)
    simulation.faults.crash_a_node = _NodeKiller().kill_next
    report("status", OK, "running")
    while not rospy.is_shutdown() and not simulation.person.has_left:
        _await_commands(scheduler, baxter)
        for side, camera in simulation.cameras.items():
            camera.only_watching = side == simulation.faults.status.watcher
        simulation.step()
        try:
            scheduler.tick(simulation.stride)
            person.speak()
            people.speak()
        except rospy.ROSException:
            if not rospy.is_shutdown():
                raise
        # While nothing moves, the other nodes are thinking, and that is charged at real time.
        commanded = min(baxter.silences.values()) < _GRACE[1]
        simulation.keep_pace(at_most=0 if commanded or simulation.person.unwatched else 1)


def _await_commands(scheduler: Scheduler, baxter: SimulatedBaxter) -> None:
    """Keeps a fast or a starved simulation from outrunning the node that steers its arms."""

    def overdue() -> bool:
        return any(
            _GRACE[0] < baxter.silences[side] < _GRACE[1]
            and baxter.distance_to_go(side) > _UNDER_WAY
            for side in SIDES
        )

    scheduler.handle_messages()
    deadline = time.monotonic() + _WAIT_SECONDS
    while overdue() and (left := deadline - time.monotonic()) > 0:
        scheduler.handle_messages(wait=left)


class _NodeKiller:
    """The `node-crash` fault."""

    def __init__(self) -> None:
        self._victims: list[str] = []

    def kill_next(self, rng: Random) -> None:
        """Each in turn, and only one that the same roslaunch started."""
        self._victims = self._victims or rng.sample(PLAYING_NODES, len(PLAYING_NODES))
        victim = self._victims.pop()
        for sibling in psutil.Process(os.getppid()).children():
            with suppress(psutil.NoSuchProcess):
                if f"__name:={victim}" in sibling.cmdline():
                    rospy.logwarn("killing the %s node", victim)
                    sibling.kill()
