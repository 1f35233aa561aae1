"""Bodies and their looks, in words that belong to no one simulator."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Literal, NamedTuple, Tuple

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.table.layout import Point3

Colour = Tuple[float, float, float]
ORIGIN: Point3 = (0.0, 0.0, 0.0)
QUARTER = math.pi / 2
_TIGHT = 0.005  # a corner of less radius looks round with three facets


class Shape(NamedTuple):
    kind: Literal["box", "cylinder", "sphere", "mesh"]
    size: tuple[float, ...]
    """As in URDF: a box's three sides, a cylinder's radius and length in z, a sphere's radius."""
    colour: Colour
    xyz: Point3 = ORIGIN
    rpy: Point3 = ORIGIN
    solid: bool = False
    """Whether it collides. Arms collide with the table and the pieces."""
    visible: bool = True
    file: Path | None = None
    """A mesh's STL."""


class Limits(NamedTuple):
    lower: float
    upper: float
    speed: float
    torque: float


class Link(NamedTuple):
    """A part of the robot and the joint that carries it, which turns about z if it has limits."""

    name: str
    parent: str
    joint: str
    xyz: Point3 = ORIGIN
    rpy: Point3 = ORIGIN
    limits: Limits | None = None
    shapes: tuple[Shape, ...] = ()


class Mesh(NamedTuple):
    vertices: Array
    uv: Array
    """For each vertex, from the picture's top left corner."""
    triangles: list[tuple[int, int, int]]


def slab(length: float, width: float, thickness: float, corner: float) -> Mesh:
    """A card or a chip, for a picture whose left half is its +z side and right half its -z side.

    The top of the picture is towards +x. The edge takes the colours of the picture's rim.
    """
    arcs = np.linspace(0, QUARTER, 4 if corner < _TIGHT else 7) + QUARTER * np.arange(4)[:, None]
    inset = np.array([length, width]) / 2 - corner
    centres = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * inset
    outline = np.vstack(centres[:, None] + corner * np.stack([np.cos(arcs), np.sin(arcs)], -1))
    outline = outline[np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1) > 1e-9]
    n = len(outline)
    down, across = 0.5 - 0.98 * outline[:, 0] / length, 0.245 * 2 * outline[:, 1] / width
    top, bottom = (np.column_stack([outline, np.full(n, z * thickness / 2)]) for z in (1, -1))
    front, back = np.column_stack([0.25 - across, down]), np.column_stack([0.75 + across, down])
    triangles = [(0, i, i + 1) for i in range(1, n - 1)]
    triangles += [(n, n + i + 1, n + i) for i in range(1, n - 1)]
    for i, j in zip(range(n), [*range(1, n), 0]):
        triangles += [(2 * n + i, 3 * n + i, 3 * n + j), (2 * n + i, 3 * n + j, 2 * n + j)]
    return Mesh(
        np.vstack([top, bottom, top, bottom]), np.vstack([front, back, front, front]), triangles
    )
