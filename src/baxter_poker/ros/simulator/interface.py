"""All of the robot's topics and services, put together."""

from __future__ import annotations

import time

from rosgraph_msgs.msg import Clock

from baxter_poker.ros.simulator.body import Body
from baxter_poker.ros.simulator.cameras import Cameras
from baxter_poker.ros.simulator.gripper import add_gripper
from baxter_poker.ros.simulator.io import Io
from baxter_poker.ros.simulator.limb import Limb
from baxter_poker.ros.simulator.quirks import Quirks
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.ros.simulator.transforms import publish_transforms
from baxter_poker.sim.robot.traits import JointTraits
from baxter_poker.sim.simulation import TICK, Simulation
from baxter_poker.table.layout import SIDES, Table

_RETHINKS_LAG = 0.1  # a guess: its joints are servos with no filter before them
_RETHINKS_LATE_SECONDS = 4.0


def present(simulation: Simulation, table: Table, quirks: Quirks) -> Scheduler:
    """The bus is to be ticked after each step of the simulation."""
    baxter = simulation.baxter
    scheduler = Scheduler(quirks, lambda: baxter.clock_offset)
    Body(scheduler, baxter)
    publish_transforms(scheduler, baxter, simulation.scene.links)
    for side in SIDES:
        Limb(scheduler, baxter, side)
        add_gripper(scheduler, baxter, side)
    Io(scheduler, baxter, table.surface)
    clock_starts = time.monotonic() + quirks.rethink * _RETHINKS_LATE_SECONDS
    scheduler.publish(
        "/clock",
        Clock,
        1 / TICK,
        lambda: Clock(scheduler.time) if time.monotonic() > clock_starts else None,
        tcp_nodelay=True,  # rospy's own subscriber does not ask for it
    )
    Cameras(scheduler, simulation.cameras)
    if quirks.rethink:
        baxter.servos.retune([JointTraits(_RETHINKS_LAG)] * len(baxter.angles))
        baxter.enabled = False
    return scheduler
