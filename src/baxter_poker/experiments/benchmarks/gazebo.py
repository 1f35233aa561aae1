"""The game in Gazebo against real time, and against MuJoCo in the same run."""

from __future__ import annotations

from typing import Iterator

from baxter_poker.errors import InputError
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.table import against_call
from baxter_poker.sim.world.gazebo.server import find_gazebo


def measure(quick: bool) -> Iterator[Figure]:
    try:
        find_gazebo()
    except InputError as missing:
        yield Figure("a hand", None, "times real time", note=str(missing))
        return
    gazebo = against_call("--hands", "1", "--sim", "gazebo")
    name = "a hand over ROS" if gazebo.result["ros"] else "a hand in one process"
    yield Figure(name, gazebo.times_real_time, "times real time", at_least=0.5)
    yield Figure("memory", max(gazebo.megabytes), "MB")
    if not quick:
        mujoco = against_call("--hands", "1", "--sim", "mujoco")
        yield Figure("speed", gazebo.times_real_time / mujoco.times_real_time, "times MuJoCo's")
