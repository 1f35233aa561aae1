"""The placement that best explains where the marks were touched, and whether to trust it."""

from __future__ import annotations

from typing import Iterator, Mapping, NamedTuple

import numpy as np

from baxter_poker.geometry.poses import Array
from baxter_poker.robot.calibration.marks import Mark
from baxter_poker.robot.planning.postures import UnreachableError, verified_postures
from baxter_poker.table.checks import MAX_SHIFT, MAX_TURN
from baxter_poker.table.layout import Placement, Table
from baxter_poker.table.placing import moved, pivot, placed

_MOST_ACROSS = 0.010  # the camera corrects twice as much
_MOST_IN_HEIGHT = 0.006  # a pick presses 7 mm past where it expects the piece
_WAYS_BACK = (
    ("nearer to Baxter", "further from Baxter"),
    ("to Baxter's right", "to Baxter's left"),
    ("down", "up"),
)


class Fit(NamedTuple):
    placement: Placement
    residuals: dict[Mark, Array]
    """From where each mark should now be to where it was touched."""
    refusal: str
    """Why the placement is not to be used, and what to do; empty if it is good."""

    @property
    def rms(self) -> float:
        return float(np.sqrt(np.square(list(self.residuals.values())).sum(axis=1).mean()))


def fit_table(layout: Table, touches: Mapping[Mark, Array], urdf: str) -> Fit:
    """Least squares, for a table that is level."""
    tips = np.array(list(touches.values()))
    middle = complex(*pivot(layout))
    drawn = np.array([complex(*mark.at) for mark in touches]) - middle
    touched = tips[:, 0] + 1j * tips[:, 1] - middle
    turn = np.angle(np.vdot(drawn - drawn.mean(), touched - touched.mean()))
    shift = touched.mean() - drawn.mean() * np.exp(1j * turn)
    height = tips[:, 2].mean()
    placement = Placement(
        (float(shift.real), float(shift.imag), float(height - layout.surface.z)),
        float(np.degrees(turn)),
    )
    residuals = {
        mark: tip - (*moved(layout, placement, mark.at), height) for mark, tip in touches.items()
    }
    return Fit(placement, residuals, next(_objections(layout, placement, residuals, urdf), ""))


def _objections(
    layout: Table, placement: Placement, residuals: Mapping[Mark, Array], urdf: str
) -> Iterator[str]:
    across, number = max((np.hypot(x, y), mark.number) for mark, (x, y, _) in residuals.items())
    if across > _MOST_ACROSS:
        yield (
            f"mark {number} is {1000 * across:.0f} mm out of place; "
            "check that the mat is true to scale, and touch each mark at its centre"
        )
    height, number = max((abs(z), mark.number) for mark, (_, _, z) in residuals.items())
    if height > _MOST_IN_HEIGHT:
        yield (
            f"mark {number} is {1000 * height:.0f} mm out in height; "
            "level the table, check each gripper's length in the table file, and touch lightly"
        )
    for metres, (if_more, if_less) in zip(placement.shift, _WAYS_BACK):
        if abs(metres) > MAX_SHIFT:
            way = if_more if metres > 0 else if_less
            yield f"the table is far from its layout; move it {100 * abs(metres):.0f} cm {way}"
    if abs(placement.turn) > MAX_TURN:
        way = "clockwise" if placement.turn > 0 else "anticlockwise"
        yield f"the table is askew; turn it {abs(placement.turn):.0f} degrees {way}"
    try:
        verified_postures(urdf, placed(layout, placement))
    except UnreachableError as error:
        yield f"where the table now stands, {error.cause}; square it up, nearer to its layout"
