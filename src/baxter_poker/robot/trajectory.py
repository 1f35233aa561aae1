"""Timing a path: as fast as the limits allow, with no jolt."""

from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from baxter_poker.robot.geometry import Array
from baxter_poker.robot.kinematics import Arm
from baxter_poker.robot.protocol import COMMAND_PERIOD, SPEED_RATIO

_JOINT_SHARE = 0.75 * SPEED_RATIO
_TIP_SHARE = 0.95  # of the allowed speed; the rest is room for tracking error
_BLEND_SECONDS = 0.4
_PIECES = 6


class Waypoint(NamedTuple):
    angles: Array
    tip_speed: float
    """The most, in m/s, on the way here."""


def time_path(arm: Arm, start: Array, path: Sequence[Waypoint], lag: float) -> Array:
    """Angles for every command period, from rest at `start` to rest at the path's end.

    The path is first timed at full speed throughout, then averaged over a short window. That rounds
    its corners and eases its ends, and an average breaks no joint's limit of angle or speed.
    """
    if not path:
        return start[None]
    corners = np.array([start, *(waypoint.angles for waypoint in path)])
    shares = np.linspace(0, len(path), _PIECES * len(path) + 1)
    angles = _interpolate(shares, np.arange(len(corners), dtype=float), corners)
    tip_speeds = _TIP_SHARE * np.repeat([waypoint.tip_speed for waypoint in path], _PIECES)
    for_tip = np.linalg.norm(np.diff(arm.tip(angles)[:, :3, 3], axis=0), axis=1) / tip_speeds
    turns = np.diff(angles, axis=0)
    # A joint slows as it nears its limit, since its command leads it and cannot pass that limit.
    room = np.where(turns > 0, arm.upper - angles[1:], angles[1:] - arm.lower)
    joint_speeds = np.minimum(_JOINT_SHARE * arm.top_speed, np.maximum(room, 0.02) / (lag + 1e-9))
    times = np.cumsum([0, *np.maximum(for_tip, (np.abs(turns) / joint_speeds).max(axis=1))])
    limit = max(waypoint.tip_speed for waypoint in path) * (1 + _TIP_SHARE) / 2
    while True:
        motion = _smoothed(times, angles)
        # Where joints cancel each other's effect on the tip, their average may not.
        steps = np.linalg.norm(np.diff(arm.tip(motion)[:, :3, 3], axis=0), axis=1)
        if steps.max() <= limit * COMMAND_PERIOD:
            return motion
        times *= 1.1


def _smoothed(times: Array, angles: Array) -> Array:
    ticks = np.arange(-_BLEND_SECONDS, times[-1] + _BLEND_SECONDS + COMMAND_PERIOD, COMMAND_PERIOD)
    window = np.hanning(round(_BLEND_SECONDS / COMMAND_PERIOD))
    abrupt = _interpolate(ticks, times, angles)
    return np.column_stack(
        [np.convolve(joint, window / window.sum(), "valid") for joint in abrupt.T]
    )


def with_lead(arm: Arm, angles: Array, lag: float) -> Array:
    """Commands under which joints that trail by `lag` seconds pass through `angles` on time."""
    speeds = np.diff(angles, axis=0, append=angles[-1:]) / COMMAND_PERIOD
    return np.asarray(np.clip(angles + lag * speeds, arm.lower, arm.upper))


def padded(angles: Array, before: int, length: int) -> Array:
    """The same motion begun `before` periods later, and held at its end up to `length`."""
    return np.pad(angles, ((before, length - before - len(angles)), (0, 0)), mode="edge")


def _interpolate(wanted: Array, given: Array, rows: Array) -> Array:
    return np.column_stack([np.interp(wanted, given, column) for column in rows.T])
