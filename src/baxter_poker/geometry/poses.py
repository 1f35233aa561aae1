"""Poses as 4x4 matrices."""

from __future__ import annotations

import math
from typing import Sequence, Union

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Image = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Triple = Union[Sequence[float], Array]


def pose(xyz: Triple = (0, 0, 0), rpy: Triple = (0, 0, 0)) -> Array:
    """From a position and URDF's roll, pitch and yaw."""
    (cr, cp, cy), (sr, sp, sy) = map(math.cos, rpy), map(math.sin, rpy)
    return np.array(
        [
            [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, xyz[0]],
            [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, xyz[1]],
            [-sp, cp * sr, cp * cr, xyz[2]],
            [0.0, 0.0, 0.0, 1.0],
        ]
    )


def pointing(position: Triple, direction: Triple) -> Array:
    """A pose whose z axis is `direction`, and whose y axis is as near to down as it can be."""
    z = unit(direction)
    x = unit(np.cross(z, (0, 0, 1) if abs(z[2]) < 0.999 else (1, 0, 0)))
    result = pose(position)
    result[:3, :3] = np.column_stack([x, np.cross(z, x), z])
    return result


def unit(vector: Triple) -> Array:
    values = np.asarray(vector, float)
    return np.asarray(values / np.linalg.norm(values))


def inverse(transform: Array) -> Array:
    result = np.eye(4)
    result[:3, :3] = transform[:3, :3].T
    result[:3, 3] = -result[:3, :3] @ transform[:3, 3]
    return result


def shifted(transform: Array, offset: Triple) -> Array:
    """The same orientation, moved by `offset` in the parent frame."""
    result = transform.copy()
    result[:3, 3] += offset
    return result


def rotation_vector(rotation: Array) -> Array:
    import cv2  # slow to load, and a game with no robot turns nothing

    return np.asarray(cv2.Rodrigues(np.ascontiguousarray(rotation[:3, :3]))[0], float).ravel()


def rotation_matrix(vector: Triple) -> Array:
    import cv2

    return np.asarray(cv2.Rodrigues(np.asarray(vector, float))[0], float)


def quaternion(transform: Array) -> Array:
    """The orientation as w, x, y, z."""
    vector = rotation_vector(transform)
    half_angle = float(np.linalg.norm(vector)) / 2
    return np.array([math.cos(half_angle), *(vector * np.sinc(half_angle / math.pi) / 2)])


def from_quaternion(position: Triple, wxyz: Sequence[float] | Array) -> Array:
    w, *xyz = unit(wxyz)
    sine = math.hypot(*xyz)
    result = pose(position)
    if sine:
        result[:3, :3] = rotation_matrix(np.array(xyz) * 2 * math.atan2(sine, w) / sine)
    return result


def blend(start: Array, end: Array, share: float) -> Array:
    """The pose that lies `share` of the way from one to the other."""
    result = shifted(start, share * (end[:3, 3] - start[:3, 3]))
    turn = rotation_vector(end[:3, :3] @ start[:3, :3].T)
    result[:3, :3] = rotation_matrix(share * turn) @ start[:3, :3]
    return result
