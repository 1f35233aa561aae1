"""Meshes and pictures, as the files that Gazebo loads."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np

from baxter_poker.geometry.poses import Image, unit
from baxter_poker.sim.robot.model import LCD_SIZE
from baxter_poker.sim.world.shapes import Mesh

_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], float)
LCD_MESH = Mesh(
    np.column_stack([(_CORNERS - 0.5) * LCD_SIZE * (1, -1), np.full(4, 0.0005)]),
    _CORNERS,
    [(0, 1, 2), (0, 2, 3)],
)


def write_mesh(path: Path, mesh: Mesh) -> Path:
    """As a Wavefront OBJ with flat faces."""
    lines = [f"v {x:.9g} {y:.9g} {z:.9g}" for x, y, z in mesh.vertices]
    lines += [f"vt {across:.9g} {1 - down:.9g}" for across, down in mesh.uv]
    for number, triangle in enumerate(mesh.triangles, 1):
        first, second, third = mesh.vertices[list(triangle)]
        x, y, z = unit(np.cross(second - first, third - first))
        lines.append(f"vn {x:.6f} {y:.6f} {z:.6f}")
        lines.append("f " + " ".join(f"{corner + 1}/{corner + 1}/{number}" for corner in triangle))
    path.write_text("\n".join([*lines, ""]))
    return path


def write_picture(path: Path, bgr: Image) -> Path:
    path.write_bytes(cv2.imencode(path.suffix, bgr)[1].tobytes())
    return path
