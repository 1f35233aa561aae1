"""The room that an arm, or the person's hand, takes up: chains of overlapping spheres."""

from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.sim.robot.model import BELLOWS
from baxter_poker.sim.world.shapes import ORIGIN
from baxter_poker.table.layout import SIDES, Arms, Point3, Side

HAND_FRAME, TIP_FRAME = 7, 8
_SPACING = 0.02
_LEVERS = np.array([1.5, 1.4, 1.1, 1.0, 0.5, 0.5, 0.1])
"""For each joint: no part that it moves is further than this from its axis."""


class Capsule(NamedTuple):
    frame: int
    start: Point3
    end: Point3
    radii: tuple[float, float]


# In the frames of `Arm.frames`, and fitted round the official meshes.
_LINKS = (
    Capsule(0, (0.022, 0, 0.143), (0.071, 0, 0.313), (0.147, 0.147)),
    Capsule(1, ORIGIN, (0.04, 0, 0), (0.12, 0.12)),
    Capsule(2, (0, 0, 0.1), (0.021, 0, 0.257), (0.116, 0.116)),
    Capsule(3, ORIGIN, (0.006, 0, 0), (0.112, 0.112)),
    Capsule(4, (-0.004, 0, 0.016), (-0.011, -0.007, 0.259), (0.081, 0.081)),
    Capsule(5, ORIGIN, (0.12, 0, 0), (0.099, 0.074)),
    Capsule(6, (0, 0, 0.067), (0.017, 0, 0.095), (0.06, 0.06)),
)


class Hull:
    def __init__(self, capsules: Sequence[Capsule]) -> None:
        frames, spheres = [], []
        for frame, start, end, radii in capsules:
            count = 2 + int(np.linalg.norm(np.subtract(end, start)) / _SPACING)
            frames += [frame] * count
            spheres.append(np.linspace((*start, 1, radii[0]), (*end, 1, radii[1]), count))
        self._frames = np.array(frames)
        self._centres, self.radii = np.vstack(spheres)[:, :4], np.vstack(spheres)[:, 4]

    def centres(self, frames: Array) -> Array:
        """(..., spheres, 3) for frames of shape (..., frames, 4, 4)."""
        own = frames[..., self._frames, :3, :]
        return np.asarray(np.einsum("...sij,sj->...si", own, self._centres))

    def gap(self, frames: Array, other: Hull, its_frames: Array) -> float:
        """From surface to surface."""
        ways = self.centres(frames)[:, None] - other.centres(its_frames)
        distances = np.sqrt(np.einsum("abi,abi->ab", ways, ways))
        return float((distances - self.radii[:, None] - other.radii).min())


PERSONS_HAND = Hull(
    [
        *(Capsule(0, (0.015, y, 0.015), (0.16, y, 0.055), (0.022, 0.03)) for y in (-0.02, 0.02)),
        Capsule(0, (0.075, -0.065, 0.028), (0.135, -0.04, 0.045), (0.017, 0.017)),
        Capsule(0, (0.19, 0, 0.067), (0.69, 0, 0.132), (0.04, 0.04)),
    ]
)
"""Round `Scene.hand`: the fingers and the palm, the thumb, and the forearm."""


def arm_hull(arms: Arms, side: Side) -> Hull:
    """Its last sphere ends where the cup does with its bellows pressed flat."""
    radius = arms.cup_diameter / 2
    end = (0, 0, arms.gripper(side).length - BELLOWS - radius)
    return Hull([*_LINKS, Capsule(HAND_FRAME, ORIGIN, end, (radius, radius))])


def furthest_travels(turns: Array) -> dict[Side, float]:
    """When the joints, in `JOINT_ORDER`, turn by this much, no part of an arm moves further."""
    by_arm = np.abs(turns[: 2 * len(_LEVERS)]).reshape(2, -1)
    return dict(zip(SIDES, (by_arm @ _LEVERS).tolist()))
