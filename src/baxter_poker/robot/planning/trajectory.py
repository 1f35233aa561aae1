"""Timing a path: as fast as the limits allow, with no jolt."""

from __future__ import annotations

import math
from typing import Callable, NamedTuple, Sequence

import numpy as np

from baxter_poker.geometry.kinematics import Arm
from baxter_poker.geometry.poses import Array, Flags
from baxter_poker.interfaces.robot import COMMAND_PERIOD, SPEED_RATIO
from baxter_poker.robot.control.response import Dynamics

CHECK_EVERY = 4
"""Command periods between the instants at which a plan is checked: 1 cm at the tip."""
_JOINT_SHARE = 0.7  # of the URDF's top speed
_WRIST_SPEED = 0.9 * SPEED_RATIO * 2.0  # a real wrist is held to 2 rad/s, where the URDF says 4
_TIP_SHARE = 0.95  # of the allowed speed; the rest is room for tracking error
_BLEND_SECONDS = 0.35
_BRISK_SHARE, _GENTLE_GAIN = 0.7, 0.2  # of the top speed; and above that, in m/s²
_MOST_SURGE = 2.8  # m/s² at the tip, joint by joint; after more, springy joints overshoot
_PIECES = 6
_SLOWING, _MOST_SLOWINGS = 1.2, 16


class Waypoint(NamedTuple):
    angles: Array
    tip_speed: float
    """The most, in m/s, on the way here."""


def time_path(
    arm: Arm, path: Sequence[Waypoint], dynamics: Dynamics, blocked: Callable[[Array], Flags]
) -> Array:
    """Angles for every command period, from rest at the path's start to rest at its end.

    The path is first timed at full speed throughout, then averaged over a short window. That rounds
    its corners and eases its ends, and an average breaks no joint's limit of angle or speed.
    A lagging joint's command runs ahead of it, so the path is slowed wherever that would be
    `blocked`.
    """
    corners, legs = np.array([waypoint.angles for waypoint in path]), path[1:]
    if not legs:
        return corners
    shares = np.linspace(0, len(legs), _PIECES * len(legs) + 1)
    angles = _interpolate(shares, np.arange(len(corners), dtype=float), corners)
    tip_speeds = _TIP_SHARE * np.repeat([waypoint.tip_speed for waypoint in legs], _PIECES)
    steps = np.diff(arm.tip(angles)[:, :3, 3], axis=0)
    seconds = np.linalg.norm(steps, axis=1) / tip_speeds
    seconds = np.maximum(seconds, _for_joints(arm, angles, dynamics))
    seconds = _eased(steps, _for_commands(angles, seconds, dynamics, blocked), tip_speeds.max())
    longest_stride = tip_speeds.max() * 1.02 * COMMAND_PERIOD
    for _ in range(_MOST_SLOWINGS):
        times = np.cumsum([0, *seconds])
        motion = _smoothed(times, angles)
        speeds, accelerations = rates(motion)
        # Where joints cancel each other's effect on the tip, their average may not.
        hasty = np.append(_strides(arm, motion) > longest_stride, False)
        checked = slice(None, None, CHECK_EVERY)
        commands = motion + dynamics.lags * speeds + dynamics.inertias * accelerations
        hasty[checked] |= blocked(commands[checked]) & ~blocked(motion[checked])
        levers = np.linalg.norm(arm.jacobian(motion[checked]), axis=1)
        hasty[checked] |= np.linalg.norm(levers * accelerations[checked], axis=1) > _MOST_SURGE
        if not hasty.any():
            break
        moments = np.flatnonzero(hasty) * COMMAND_PERIOD - _BLEND_SECONDS / 2
        near = np.abs((times[1:] - seconds / 2)[:, None] - moments).min(axis=1)
        seconds[near < _BLEND_SECONDS / 3 + seconds / 2] *= _SLOWING
    return motion


def rates(motion: Array) -> tuple[Array, Array]:
    """The speeds and the accelerations, for every command period."""
    speeds = np.diff(motion, axis=0, append=motion[-1:]) / COMMAND_PERIOD
    return speeds, np.diff(speeds, axis=0, prepend=0) / COMMAND_PERIOD


def _strides(arm: Arm, angles: Array) -> Array:
    return np.asarray(np.linalg.norm(np.diff(arm.tip(angles)[:, :3, 3], axis=0), axis=1))


def _for_joints(arm: Arm, angles: Array, dynamics: Dynamics) -> Array:
    """The seconds that the slowest joint needs for each piece."""
    turns = np.diff(angles, axis=0)
    # A joint slows as it nears its limit, since its command leads it and cannot pass that limit.
    room = np.where(turns > 0, arm.upper - angles[1:], angles[1:] - arm.lower)
    top_speeds = np.minimum(_JOINT_SHARE * arm.top_speed, _WRIST_SPEED)
    speeds = np.minimum(top_speeds, np.maximum(room, 0.02) / dynamics.lags)
    return np.asarray((np.abs(turns) / speeds).max(axis=1))


def _for_commands(
    angles: Array, seconds: Array, dynamics: Dynamics, blocked: Callable[[Array], Flags]
) -> Array:
    """The seconds for each piece, lengthened until its command is clear.

    Nearing an obstacle a joint brakes, so its command leads by only its slower time constant.
    """
    lags, inertias = dynamics
    time_constants = (lags + np.sqrt(np.maximum(lags**2 - 4 * inertias, 0))) / 2
    ends, leads, seconds = angles[1:], np.diff(angles, axis=0) * time_constants, seconds.copy()
    hasty = np.flatnonzero(~blocked(ends) & (seconds > 0))
    for _ in range(2 * _MOST_SLOWINGS):
        hasty = hasty[blocked(ends[hasty] + leads[hasty] / seconds[hasty, None])]
        if not hasty.size:
            break
        seconds[hasty] *= math.sqrt(_SLOWING)
    return seconds


def _eased(steps: Array, seconds: Array, top_speed: float) -> Array:
    """The last of the tip's speed is gained gently, at the start and after each corner.

    A late joint overshoots as it catches up.
    """
    velocity, eased = np.zeros(3), []
    for step, least in zip(steps, seconds):
        stride = max(math.hypot(*step), 1e-9)
        kept = max(float(velocity @ step) / stride, 0)
        speed = max(math.sqrt(kept**2 + 2 * _GENTLE_GAIN * stride), _BRISK_SHARE * top_speed)
        eased.append(max(stride / speed, least))
        velocity = step / eased[-1]
    return np.array(eased)


def _smoothed(times: Array, angles: Array) -> Array:
    ticks = np.arange(-_BLEND_SECONDS, times[-1] + _BLEND_SECONDS + COMMAND_PERIOD, COMMAND_PERIOD)
    window = np.hanning(round(_BLEND_SECONDS / COMMAND_PERIOD))
    abrupt = _interpolate(ticks, times, angles)
    return np.apply_along_axis(np.convolve, 0, abrupt, window / window.sum(), "valid")


def _interpolate(wanted: Array, given: Array, rows: Array) -> Array:
    return np.column_stack([np.interp(wanted, given, column) for column in rows.T])
