"""One arm's forward and inverse kinematics, from the robot's own URDF."""

from __future__ import annotations

from enum import Enum
from typing import Dict
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from baxter_poker.errors import InputError
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.poses import Array, inverse, pose, rotation_matrix, rotation_vector
from baxter_poker.table.layout import SIDES, CameraCorrection, Side, Table

_UNTUCKED_LEFT = np.array([-0.08, -1.0, -1.19, 1.94, 0.67, 1.03, -0.50])
_MIRROR = np.array([-1, 1, -1, 1, -1, 1, -1])
_LIMIT_MARGIN = 0.03
_TOLERANCE = 1e-4
_DAMPING = 1e-4
_LARGEST_STEP = 0.25
_ITERATIONS = 80


def untucked(side: Side) -> Array:
    """The SDK's posture after untucking: elbow out, hand down."""
    return _UNTUCKED_LEFT.copy() if side == "left" else mirrored(_UNTUCKED_LEFT)


def mirrored(angles: Array) -> Array:
    """The same posture for the other arm."""
    return np.asarray(angles * _MIRROR)


JOINTS = ("s0", "s1", "e0", "e1", "w0", "w1", "w2")

Pair = Dict[Side, Array]
"""Angles for one arm or both."""


def joint_names(side: Side) -> list[str]:
    return [f"{side}_{joint}" for joint in JOINTS]


class Match(Enum):
    """How much of a pose the tip has to take on."""

    POSITION = 3
    DIRECTION = 5
    """The position and the z axis, with any roll about it."""
    POSE = 6


class Arm:
    """The chain from `base` to the tip of the gripper, which points along its own z."""

    def __init__(
        self, urdf: str, side: Side, tool_length: float, camera: CameraCorrection | None = None
    ) -> None:
        self.side = side
        self._correction = camera
        try:
            joints = {_link(joint, "child"): joint for joint in fromstring(urdf).findall("joint")}
        except (ParseError, DefusedXmlException) as error:
            raise InputError(f"the robot's description is not XML ({error}); reload it") from None
        origins, limits = [], []
        fixed = np.eye(4)
        for joint in _chain(joints, f"{side}_hand"):
            fixed = fixed @ _origin(joint)
            limit = joint.find("limit")
            if joint.get("name") in joint_names(side) and limit is not None:
                origins.append(fixed)
                limits.append([float(limit.attrib[key]) for key in ("lower", "upper", "velocity")])
                fixed = np.eye(4)
        if len(origins) != len(joint_names(side)):
            raise InputError(f"the robot's description has no {side} Baxter arm; is this a Baxter?")
        self._origins = np.array(origins)
        self.lower, self.upper, self.top_speed = np.array(limits).T
        self._hand = fixed
        self._tool = pose((0, 0, tool_length))
        mount = _origin(_chain(joints, f"{side}_hand_camera")[-1])
        self.camera_on_tip = inverse(self._tool) @ mount @ mount_error(camera or CameraCorrection())

    def frames(self, angles: Array) -> Array:
        """The seven joints, the hand and the tip, for angles of shape (..., 7): (..., 9, 4, 4)."""
        turns = np.zeros((*angles.shape, 4, 4))
        turns[..., 0, 0] = turns[..., 1, 1] = np.cos(angles)
        turns[..., 1, 0] = np.sin(angles)
        turns[..., 0, 1] = -turns[..., 1, 0]
        turns[..., 2, 2] = turns[..., 3, 3] = 1
        frames = np.empty((*angles.shape[:-1], 9, 4, 4))
        frames[..., :7, :, :] = self._origins @ turns
        frames[..., 7, :, :], frames[..., 8, :, :] = self._hand, self._tool
        for link in range(1, 9):
            frames[..., link, :, :] = frames[..., link - 1, :, :] @ frames[..., link, :, :]
        return frames

    def tip(self, angles: Array) -> Array:
        return self.frames(angles)[..., 8, :, :]

    def within_limits(self, angles: Array) -> Array:
        return np.asarray(np.minimum(np.maximum(angles, self.lower), self.upper))

    def jacobian(self, angles: Array) -> Array:
        """(..., 3, 7): how the tip's position changes with each joint's angle."""
        return _linear_jacobian(self.frames(angles))

    def camera(self, angles: Array) -> Array:
        return self.tip(angles) @ self.camera_on_tip

    def intrinsics(self, reported: Intrinsics) -> Intrinsics:
        """The hand camera's own lens, given the one that comes with its frames."""
        return reported.corrected(self._correction)

    def solve(self, target: Array, seed: Array, match: Match = Match.POSE) -> Array | None:
        """Angles near `seed` that put the tip at `target`, by damped least squares."""
        lower, upper = self.lower + _LIMIT_MARGIN, self.upper - _LIMIT_MARGIN
        angles = np.clip(seed, lower, upper)
        for _ in range(_ITERATIONS):
            error, jacobian = _error_and_jacobian(self.frames(angles), target, match)
            if np.abs(error).max() < _TOLERANCE:
                return angles
            step = _least_step(jacobian, error)
            # A joint that is pushed against its limit leaves the work to the others.
            blocked = np.where(step < 0, angles <= lower, angles >= upper)
            if blocked.any():
                step = _least_step(jacobian * ~blocked, error)
            step *= _LARGEST_STEP / max(np.abs(step).max(), _LARGEST_STEP)
            angles = np.clip(angles + step, lower, upper)
        return None


def measured_arms(urdf: str, table: Table) -> dict[Side, Arm]:
    """Both arms, with their grippers and with whatever `calibrate` found of their cameras."""
    fitted, measured = table.arms.gripper, table.robot.arm
    return {side: Arm(urdf, side, fitted(side).length, measured(side).camera) for side in SIDES}


def mount_error(camera: CameraCorrection) -> Array:
    """The true camera's pose in the frame of the one that the URDF describes."""
    error = pose(camera.shift)
    error[:3, :3] = rotation_matrix(np.radians(camera.turn))
    return error


def _least_step(jacobian: Array, error: Array) -> Array:
    damped = jacobian @ jacobian.T + _DAMPING * np.eye(len(error))
    return np.asarray(jacobian.T @ np.linalg.solve(damped, error))


def _linear_jacobian(frames: Array) -> Array:
    levers = frames[..., 8:, :3, 3] - frames[..., :7, :3, 3]
    return np.asarray(np.cross(frames[..., :7, :3, 2], levers).swapaxes(-1, -2))


def _error_and_jacobian(frames: Array, target: Array, match: Match) -> tuple[Array, Array]:
    tip = frames[8]
    axes = frames[:7, :3, 2]
    error = target[:3, 3] - tip[:3, 3]
    linear = _linear_jacobian(frames)
    if match is Match.POSITION:
        return error, linear
    if match is Match.POSE:
        turn, angular = rotation_vector(target[:3, :3] @ tip[:3, :3].T), axes.T
    else:
        x, y, _ = target[:3, 2] @ tip[:3, :3]
        turn, angular = np.array([-y, x]), (axes @ tip[:3, :2]).T
        if target[:3, 2] @ tip[:3, 2] < 0:  # the sine is small again when facing backwards
            turn = turn / np.hypot(x, y) if x or y else np.array([1.0, 0.0])
    return np.concatenate([error, turn]), np.vstack([linear, angular])


def _link(joint: Element, role: str) -> str:
    link = joint.find(role)
    return "" if link is None else link.get("link", "")


def _chain(joints: dict[str, Element], link: str) -> list[Element]:
    chain: list[Element] = []
    while link != "base":
        if link not in joints or len(chain) > len(joints):
            raise InputError(f"the robot's description does not join {link} to base; reload it")
        chain.insert(0, joints[link])
        link = _link(joints[link], "parent")
    return chain


def _origin(joint: Element) -> Array:
    origin = joint.find("origin")
    values = {} if origin is None else origin.attrib
    return pose(*([float(n) for n in values.get(key, "0 0 0").split()] for key in ("xyz", "rpy")))
