"""How one Baxter differs from the next. docs/simulation.md gives the ranges and their sources."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random
from typing import Mapping, NamedTuple

from baxter_poker.sim.world.shapes import ORIGIN
from baxter_poker.table.layout import SIDES, Point, Point3, Side

_JOINTS = 7
_MOST_UNSENSED = 0.005


class JointTraits(NamedTuple):
    """The defaults, here and below, are the ideal robot's."""

    lag: float = 0.4
    """Seconds by which it trails a steadily moving command, apart from its delay."""
    damping: float = math.inf
    """The damping ratio. Below 1 it overshoots; infinity is a first-order lag."""
    delay: float = 0.0
    top_speed: float = math.inf
    """Where that is less than the URDF says."""
    sag: float = 0.0
    """It settles at `sag * sin(sag_phase + sag_slopes @ posture)` from its command."""
    sag_phase: float = 0.0
    sag_slopes: tuple[float, ...] = (0.0,) * _JOINTS
    jitter: float = 0.0
    """The encoder's standard deviation, in counts. With none, it does not count in steps either."""


class CupTraits(NamedTuple):
    sealed: float = 30.2
    """Percent of vacuum, on a piece."""
    unsealed: float = 0.0
    """And while it sucks air."""
    noise: float = 0.0
    blown: float = 0.0
    """How far a long blow-off moves a card."""


class CameraTraits(NamedTuple):
    """The truth, against what the URDF and `camera_info` say."""

    shift: Point3 = ORIGIN
    turn: Point3 = ORIGIN
    """A rotation vector."""
    zoom: float = 1.0
    off_centre: Point = (0.0, 0.0)
    """Pixels."""


class ArmTraits(NamedTuple):
    joints: tuple[JointTraits, ...] = (JointTraits(),) * _JOINTS
    mount_shift: Point3 = ORIGIN
    """From the nominal mount. The robot's description has it."""
    misalignment: tuple[float, ...] = (0.0,) * _JOINTS
    """The proportions in which the joints are off without knowing it."""
    unsensed: float = 0.0
    """The most by which that moves the cup, anywhere over the table."""
    cup: CupTraits = CupTraits()
    camera: CameraTraits = CameraTraits()


@dataclass(frozen=True)
class Traits:
    arms: Mapping[Side, ArmTraits]
    keeps_apart: float = 0.0
    """The distance between the hands under which the robot pushes them apart."""


IDEAL = Traits(dict.fromkeys(SIDES, ArmTraits()))


def draw_traits(rng: Random) -> Traits:
    return Traits({side: _draw_arm(rng) for side in SIDES}, rng.uniform(0.15, 0.25))


def _draw_arm(rng: Random) -> ArmTraits:
    return ArmTraits(
        tuple(_draw_joint(rng, is_wrist=joint >= 4) for joint in range(_JOINTS)),
        _within_a_ball(rng, 0.012),
        tuple(rng.uniform(-1, 1) for _ in range(_JOINTS)),
        rng.uniform(0.001, _MOST_UNSENSED),
        CupTraits(rng.uniform(8, 45), rng.uniform(0, 5), 0.2, rng.uniform(0.01, 0.02)),
        _draw_camera(rng),
    )


def _draw_joint(rng: Random, is_wrist: bool) -> JointTraits:
    overshoot = math.log(rng.uniform(0.002, 0.05))
    underdamped = -overshoot / math.hypot(math.pi, overshoot)
    return JointTraits(
        lag=rng.uniform(0.05, 0.5),
        damping=rng.choice([underdamped, 4 ** rng.random()]),
        delay=rng.uniform(0, 0.04),
        top_speed=2.0 if is_wrist else math.inf,
        sag=rng.uniform(0.013, 0.02) if rng.random() < 0.05 else rng.uniform(0.004, 0.013),
        sag_phase=rng.uniform(0, math.tau),
        sag_slopes=tuple(rng.uniform(-1, 1) for _ in range(_JOINTS)),
        jitter=rng.uniform(0.5, 2),
    )


def _draw_camera(rng: Random) -> CameraTraits:
    way, heading = 8 * math.sqrt(rng.random()), rng.uniform(0, math.tau)
    return CameraTraits(
        _within_a_ball(rng, 0.004),
        _within_a_ball(rng, math.radians(2)),
        rng.uniform(0.98, 1.02),
        (way * math.cos(heading), way * math.sin(heading)),
    )


def _within_a_ball(rng: Random, radius: float) -> Point3:
    x, y, z = (rng.gauss(0, 1) for _ in range(3))
    scale = radius * rng.random() ** (1 / 3) / math.hypot(x, y, z)
    return x * scale, y * scale, z * scale
