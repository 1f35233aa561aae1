"""The robot's own tf, which a real Baxter publishes from its description and its encoders."""

from __future__ import annotations

from typing import Any, Sequence

from tf2_msgs.msg import TFMessage

from baxter_poker.geometry.poses import pose
from baxter_poker.ros.simulator.scheduler import Scheduler
from baxter_poker.ros.views.frames import publish_fixed, to_transform
from baxter_poker.sim.robot.baxter import SimulatedBaxter
from baxter_poker.sim.world.protocol import JOINT_ORDER
from baxter_poker.sim.world.shapes import Link

_HERTZ = 20


def publish_transforms(
    scheduler: Scheduler, baxter: SimulatedBaxter, links: Sequence[Link]
) -> None:
    def transform(link: Link, angle: float = 0) -> Any:
        where = pose(link.xyz, link.rpy) @ pose(rpy=(0, 0, angle))
        return to_transform(link.parent, link.name, where, scheduler.stamp)

    def moving() -> Any:
        angles = dict(zip(JOINT_ORDER, baxter.angles))
        return TFMessage([transform(link, angles[link.joint]) for link in links if link.limits])

    publish_fixed(transform(link) for link in links if not link.limits)
    scheduler.publish("/tf", TFMessage, _HERTZ, moving, queue_size=10)
