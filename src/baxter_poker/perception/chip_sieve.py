"""Reading a hand camera's whole frame, less what is round but can be no chip on this table."""

from __future__ import annotations

import math
from functools import cached_property

import cv2
import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.geometry.kinematics import measured_arms
from baxter_poker.geometry.poses import Array, Image, inverse
from baxter_poker.perception.tray import SIZES
from baxter_poker.table.layout import Side, Table
from baxter_poker.vision.reader import NetworkReader
from baxter_poker.vision.sighting import SeenChip, Sighting

_AROUND = np.array([(math.cos(a), math.sin(a), 0) for a in np.linspace(0, math.pi, 8, False)])


class ChipSieve:
    """A spot's mark is too large for one, and the cup is where the arm has it."""

    def __init__(self, urdf: str, table: Table) -> None:
        self._arms, self._table = measured_arms(urdf, table), table

    def read(self, image: Image, side: Side, reported: Intrinsics, joints: Array) -> Sighting:
        sighting, arm = self._reader.read(image), self._arms[side]
        intrinsics, camera = arm.intrinsics(reported), arm.camera(joints)
        [cup] = intrinsics.project((inverse(camera) @ arm.tip(joints))[None, :3, 3])
        chips = (
            chip
            for chip in sighting.chips
            if math.dist(chip.centre, cup) > chip.radius
            and SIZES[0] < self._size(chip, intrinsics, camera) < SIZES[1]
        )
        return sighting._replace(chips=tuple(chips))

    @cached_property
    def _reader(self) -> NetworkReader:
        """Unless it is told the set's colours, it takes a white stack's shaded side for black."""
        try:
            return NetworkReader(colours=[stack.colour for stack in self._table.chips.stacks])
        except InputError:  # a table file may call its chips anything
            return NetworkReader()

    def _size(self, chip: SeenChip, intrinsics: Intrinsics, camera: Array) -> float:
        """Times that of a chip lying there; 0 if that is above the horizon."""
        [[[x, y]]] = cv2.undistortPoints(np.array([[chip.centre]], float), *intrinsics)
        ray = np.array([x, y, 1])
        downward = -camera[2, :3] @ ray
        if downward <= 0:
            return 0
        middle = ray * (camera[2, 3] - self._table.surface.z) / downward
        spokes = self._table.chips.diameter / 2 * _AROUND @ camera[:3, :3]
        across = intrinsics.project(middle + spokes) - intrinsics.project(middle - spokes)
        return float(2 * chip.radius / np.linalg.norm(across, axis=1).max())
