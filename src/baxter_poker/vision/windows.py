"""The parts of a picture that are worth showing to the finder."""

from __future__ import annotations

from typing import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from baxter_poker.vision.networks import FinderOutput
from baxter_poker.vision.pyramid import Pyramid

Outline = NDArray[np.complex128]

BARE = 18
"""The most that a bare table varies within twelve pixels, in levels of a channel."""

_WORTH_SPLITTING = 60_000
"""In pixels."""
_COARSE = 4


def exposure(pyramid: Pyramid) -> float:
    """What a dim picture is multiplied by."""
    return min(max(200 / (pyramid.brightest + 1), 1), 3)


def busy_windows(pyramid: Pyramid, scale: float, known: Sequence[Outline] = ()) -> list[list[int]]:
    """The left, top, width and height, at that scale, of what is neither bare table nor `known`."""
    block, sides = FinderOutput.MULTIPLE, (pyramid.width, pyramid.height)
    columns, rows = (int(side * scale + block - 0.5) // block for side in sides)
    whole = [[0, 0, max(columns, 1) * block, max(rows, 1) * block]]
    if columns * rows * block**2 < _WORTH_SPLITTING or min(columns, rows) < 2:
        return whole
    small, cell = pyramid.resized(scale / _COARSE), block // _COARSE
    contrast = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = 255 - cv2.inRange(contrast, np.zeros(3), np.ones(3) * (BARE // exposure(pyramid)))
    for outline in known:
        corners = (outline * scale / _COARSE).view(float).reshape(-1, 2)
        cv2.fillConvexPoly(edges, corners.round().astype(np.int32), (0,))
    room = np.zeros((rows * cell, columns * cell), np.uint8)
    room[: len(edges), : edges.shape[1]] = edges[: rows * cell, : columns * cell]
    near = cv2.dilate(room, np.ones((5, 5), np.uint8))
    busy = near.reshape(rows, cell, columns, cell).max(axis=1).max(axis=2)
    boxes = cv2.connectedComponentsWithStats(busy)[2][1:, :4]
    return (boxes * block).tolist() if boxes[:, 2] @ boxes[:, 3] < 0.85 * busy.size else whole
