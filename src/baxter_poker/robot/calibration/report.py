"""What a calibration found, as JSON. docs/calibration.md lists the keys."""

from __future__ import annotations

import json
from typing import Any

import msgspec

from baxter_poker.robot.calibration.fit import Fit
from baxter_poker.robot.calibration.measuring import Measurements
from baxter_poker.table.layout import SIDES, Side, Table

VERSION = 1


def findings(fit: Fit, measured: Measurements | None) -> dict[str, Any]:
    return {
        "shift_m": [round(metres, 4) for metres in fit.placement.shift],
        "turn_degrees": round(fit.placement.turn, 2),
        "residuals": [
            {"mark": mark.number, "arm": mark.side, "mm": (1000 * miss).round(1).tolist()}
            for mark, miss in fit.residuals.items()
        ],
        "rms_mm": round(1000 * fit.rms, 1),
        "refusal": fit.refusal or None,
        "robot": measured and {side: _of_an_arm(measured, side) for side in SIDES},
        "problems": measured.problems if measured else [],
    }


def report(found: dict[str, Any], layout: Table, urdf: str, simulated: bool) -> bytes:
    """The `findings`, with all that it takes to make sense of them elsewhere."""
    context = {"table": msgspec.to_builtins(layout), "robot_description": urdf}
    whole = {"version": VERSION, "simulated": simulated, **found, **context}
    return f"{json.dumps(whole, indent=2)}\n".encode()


def _of_an_arm(measured: Measurements, side: Side) -> dict[str, Any]:
    camera, vacuum = measured.cameras.get(side), measured.vacuums.get(side)
    return {
        **msgspec.to_builtins(measured.robot.arm(side)),
        "camera_fit": camera and {k: v for k, v in camera._asdict().items() if k != "correction"},
        "vacuum": vacuum and vacuum._asdict(),
    }
