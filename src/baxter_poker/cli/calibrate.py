"""Find where the table really is: Baxter's screen guides you in leading its arms to six marks."""

from __future__ import annotations

import argparse
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import ContextManager, Iterator

import numpy as np

from baxter_poker.cli.options import add_seed, add_table
from baxter_poker.cli.output import print_json, print_table
from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import user_data_folder, write_atomically
from baxter_poker.robot.calibration.fit import Fit
from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.calibration.marks import verify_touchable
from baxter_poker.robot.calibration.mat import mat_pdf
from baxter_poker.ros.launcher import ros_available
from baxter_poker.table.layout import Placement, Table
from baxter_poker.table.loading import default_table_file, load_layout
from baxter_poker.table.saving import as_line, calibration_entries, save_calibration


def configure(parser: argparse.ArgumentParser) -> None:
    add_table(parser)
    add = parser.add_argument
    add(
        "--save",
        type=Path,
        metavar="FILE",
        help="default: the --table file, or else table.yaml in your data folder",
    )
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--sim", action="store_true", help="rehearse in the simulator; saves only with --save")
    instead("--mat", type=Path, metavar="FILE.pdf", help="only write the mat, to print")
    add("--one-sheet", action="store_true", help="the mat for a plotter, not on A4 or Letter")
    add_seed(parser)


def run(args: argparse.Namespace) -> None:
    layout = load_layout(args.table)
    if args.mat or args.one_sheet:
        _write_mat(layout, args)
        return
    verify_touchable(layout)
    target = args.save or (None if args.sim else args.table or user_data_folder() / "table.yaml")
    if target and target.is_dir():
        raise InputError(f"{target} is a folder; give --save a file's name")
    with _rehearsal(layout, args.seed) if args.sim else _robot(layout) as guide:
        fit = guide.calibrate()
        if fit.refusal:
            guide.show(f"Not saved: {fit.refusal}.")
            _report(fit, None, args.json)
            raise PokerError(f"calibration refused: {fit.refusal}")
        guide.show("That was the last mark. The result is in the terminal.")
        saved = target and _save(args.table or default_table_file(), fit.placement, target)
        guide.show(f"Calibrated, with an RMS residual of {1000 * fit.rms:.1f} mm. Thank you!")
        _report(fit, saved, args.json)


def _write_mat(layout: Table, args: argparse.Namespace) -> None:
    if args.mat is None or args.mat.suffix.lower() != ".pdf":
        raise InputError("the mat is a PDF; name it as in --mat mat.pdf")
    write_atomically(args.mat, mat_pdf(layout, args.one_sheet))
    if args.json:
        print_json({"mat": str(args.mat)})
    else:
        print(f"Print {args.mat} at its actual size, not fitted to the page.")


def _robot(layout: Table) -> ContextManager[Guide]:
    if not ros_available():
        raise InputError("ROS was not found; start with ./run, or rehearse with --sim")
    from baxter_poker.ros.calibrating import robot_guide

    return robot_guide(layout, _say)


@contextmanager
def _rehearsal(layout: Table, seed: int) -> Iterator[Guide]:
    from baxter_poker.play.rehearsal import Rehearsal, misplaced_simulation, misplacement

    rng = np.random.default_rng(seed)
    truth = misplacement(rng)
    _say(f"The simulated table is {_describe(truth)}.")
    with misplaced_simulation(layout, truth, seed) as simulation:
        yield Rehearsal(simulation, layout, truth, rng, _say).guide


def _save(source: Path, placement: Placement, target: Path) -> Path:
    try:
        backup = save_calibration(source, placement, target)
    except InputError as error:
        line = as_line(calibration_entries(placement))[1:-1]
        raise InputError(f"{error}, or put this in your table file: {line}") from None
    if backup:
        _say(f"The old file is kept as {backup}")
    return target.absolute()


def _report(fit: Fit, saved: Path | None, as_json: bool) -> None:
    if as_json:
        residuals = [
            {"mark": mark.number, "arm": mark.side, "mm": (1000 * miss).round(1).tolist()}
            for mark, miss in fit.residuals.items()
        ]
        print_json(
            {
                "shift_m": [round(metres, 4) for metres in fit.placement.shift],
                "turn_degrees": round(fit.placement.turn, 2),
                "residuals": residuals,
                "rms_mm": round(1000 * fit.rms, 1),
                "refusal": fit.refusal or None,
                "saved": saved and str(saved),
            }
        )
        return
    rows = (
        (f"{mark.number} ({mark.side})", *(f"{1000 * metres:+.1f}" for metres in miss))
        for mark, miss in fit.residuals.items()
    )
    print_table(("residual at mark", "x, mm", "y, mm", "z, mm"), rows)
    print(f"The table is {_describe(fit.placement)}; the RMS residual is {1000 * fit.rms:.1f} mm.")
    print(f"Saved. Give robot.launch table:={saved}" if saved else "Nothing was saved.")


def _describe(placement: Placement) -> str:
    x, y, z = (f"{1000 * metres:+.1f}" for metres in placement.shift)
    return f"({x}, {y}, {z}) mm and {placement.turn:+.2f} degrees from its layout"


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
