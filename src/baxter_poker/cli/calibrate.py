"""Find where the table really is, as you lead the arms to six marks; then measure this robot."""

from __future__ import annotations

import argparse
import math
import os
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import ContextManager, Iterator

import numpy as np

from baxter_poker.cli.options import add_robot, add_seed, add_table
from baxter_poker.cli.output import print_json, print_table, say
from baxter_poker.errors import InputError, PokerError
from baxter_poker.files import user_data_folder, write_atomically
from baxter_poker.robot.calibration.fit import Fit
from baxter_poker.robot.calibration.guide import Guide
from baxter_poker.robot.calibration.marks import card_marks, verify_touchable
from baxter_poker.robot.calibration.mat import mat_pdf
from baxter_poker.robot.calibration.measuring import Measurements, Session, measure_robot
from baxter_poker.robot.calibration.report import findings, report
from baxter_poker.ros.launching.launcher import ros_available
from baxter_poker.table.layout import SIDES, MeasuredRobot, Placement, Side, Table
from baxter_poker.table.loading import default_table_file, load_layout
from baxter_poker.table.placing import placed
from baxter_poker.table.saving import as_line, calibration_entries, save_calibration

_NOTICE_SECONDS = 30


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
    consent = parser.add_mutually_exclusive_group().add_argument
    consent("--table-only", action="store_true", help="only the marks: no arm moves by itself")
    consent("--yes", action="store_true", help="let the arms move after the marks, unasked")
    add("--report", type=Path, metavar="FILE.json", help="default: beside the saved table file")
    add_robot(parser)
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
    report_file = _report_file(args.report, target)
    bag = None if args.sim or report_file is None else report_file.with_suffix(".bag")
    with _rehearsal(layout, args) if args.sim else _robot(layout, bag) as session:
        fit, measured, saved = session.guide.calibrate(), None, None
        if not fit.refusal:
            measured = _measure(session, layout, fit, args)
            source, robot = args.table or default_table_file(), measured.robot if measured else None
            saved = target and _save(source, fit.placement, robot, target)
        session.guide.show(_last_words(fit, measured))
    found = findings(fit, measured)
    if report_file:
        write_atomically(report_file, report(found, layout, session.guide.description, args.sim))
    files = {"saved": saved, "report": report_file, "bag": bag if bag and bag.exists() else None}
    if args.json:
        print_json({**found, **{key: file and str(file.absolute()) for key, file in files.items()}})
    else:
        _print(fit, measured, **files)
    if fit.refusal:
        raise PokerError(f"calibration refused: {fit.refusal}")
    if measured and measured.problems:
        raise PokerError(f"calibration is incomplete: {measured.problems[0]}")


def _report_file(given: Path | None, table_file: Path | None) -> Path | None:
    """By default one that is new, so that no earlier report or bag is lost."""
    if given and (given.suffix.lower() != ".json" or given.is_dir()):
        raise InputError("the report is a JSON file; name it as in --report report.json")
    if given or table_file is None:
        return given
    names = (table_file.with_name(f"{table_file.stem}.report-{n}.json") for n in count(1))
    return next(n for n in names if not any(map(os.path.lexists, (n, n.with_suffix(".bag")))))


def _measure(
    session: Session, layout: Table, fit: Fit, args: argparse.Namespace
) -> Measurements | None:
    def announce(text: str) -> None:
        session.guide.show(text)
        say(text)

    if args.table_only or not (args.sim or _consents(session.guide, layout, args.yes)):
        return None
    return measure_robot(session.rig, placed(layout, fit.placement), announce)


def _consents(guide: Guide, layout: Table, given: bool) -> bool:
    """It is asked at the terminal, since whoever presses a cuff's button is beside the arm."""
    if not given and not sys.stdin.isatty():
        say("There is no terminal to ask at, so no arm moves. To measure the robot, give --yes.")
        return False
    numbers = " and ".join(f"mark {mark.number}" for mark in card_marks(layout))
    cards = f"Lay a card on {numbers}. " if numbers else ""
    steps = f"Lift both arms off the table. {cards}Then stand clear, with the E-stop in reach."
    text = f"{steps} I move in {_NOTICE_SECONDS} s." if given else steps
    guide.show(text)
    say(text)
    try:
        if given:
            guide.wait(_NOTICE_SECONDS)
            return True
        say("May both arms move by themselves, for about two minutes? Type yes or no.")
        return sys.stdin.readline().strip().lower() in ("yes", "y")
    except KeyboardInterrupt:  # the marks are still worth saving
        return False


def _last_words(fit: Fit, measured: Measurements | None) -> str:
    if fit.refusal:
        return f"Not saved: {fit.refusal}."
    if measured and measured.problems:
        return f"I know where the table is, but {measured.problems[0]}."
    return f"Calibrated, with an RMS residual of {1000 * fit.rms:.1f} mm. Thank you!"


def _write_mat(layout: Table, args: argparse.Namespace) -> None:
    if args.mat is None or args.mat.suffix.lower() != ".pdf":
        raise InputError("the mat is a PDF; name it as in --mat mat.pdf")
    write_atomically(args.mat, mat_pdf(layout, args.one_sheet))
    if args.json:
        print_json({"mat": str(args.mat)})
    else:
        print(f"Print {args.mat} at its actual size, not fitted to the page.")


def _robot(layout: Table, bag: Path | None) -> ContextManager[Session]:
    if not ros_available():
        raise InputError("ROS was not found; start with ./run, or rehearse with --sim")
    from baxter_poker.ros.calibration import robot_session

    return robot_session(layout, bag, say)


@contextmanager
def _rehearsal(layout: Table, args: argparse.Namespace) -> Iterator[Session]:
    from baxter_poker.play.rehearsal import Rehearsal, misplaced_simulation, misplacement

    rng = np.random.default_rng(args.seed)
    truth = misplacement(rng)
    say(f"The simulated table is {_describe(truth)}.")
    with misplaced_simulation(layout, truth, args.seed, args.robot, args.arm_error) as simulation:
        yield Rehearsal(simulation, layout, truth, rng, say)


def _save(source: Path, placement: Placement, robot: MeasuredRobot | None, target: Path) -> Path:
    try:
        backup = save_calibration(source, placement, target, robot)
    except InputError as error:
        entries = calibration_entries(placement, robot).items()
        lines = " and ".join(f"{key}: {as_line(value)}" for key, value in entries)
        raise InputError(f"{error}, or put this in your table file: {lines}") from None
    if backup:
        say(f"The old file is kept as {backup}")
    return target.absolute()


def _print(
    fit: Fit,
    measured: Measurements | None,
    saved: Path | None,
    report: Path | None,
    bag: Path | None,
) -> None:
    rows = (
        (f"{mark.number} ({mark.side})", *(f"{1000 * metres:+.1f}" for metres in miss))
        for mark, miss in fit.residuals.items()
    )
    print_table(("residual at mark", "x, mm", "y, mm", "z, mm"), rows)
    print(f"The table is {_describe(fit.placement)}; the RMS residual is {1000 * fit.rms:.1f} mm.")
    if measured:
        left, right = (_figures(measured, side) for side in SIDES)
        rows = ((name, left.get(name, ""), right.get(name, "")) for name in {**left, **right})
        print_table(("arm", *SIDES), rows)
        for problem in measured.problems:
            print(f"Note: {problem}.")
    print(f"Saved. Give robot.launch table:={saved}" if saved else "Nothing was saved.")
    if report:
        print(f"The report is {report}" + (f", and the bag {bag}" if bag else ""))


def _figures(measured: Measurements, side: Side) -> dict[str, str]:
    arm, figures = measured.robot.arm(side), {}
    if arm.lags:
        figures["joints' lags, s"] = f"{min(arm.lags):.2f} to {max(arm.lags):.2f}"
    if camera := measured.cameras.get(side):
        figures["camera's turn, degrees"] = f"{math.hypot(*camera.correction.turn):.1f}"
        figures["its error, pixels"] = f"{camera.miss_before:.1f}, now {camera.miss_after:.1f}"
    if vacuum := measured.vacuums.get(side):
        figures["vacuum in air, on a card, %"] = f"{vacuum.in_air:.1f}, {vacuum.on_a_card:.1f}"
        figures["threshold, %"] = f"{arm.vacuum_threshold:.1f}"
    return figures


def _describe(placement: Placement) -> str:
    x, y, z = (f"{1000 * metres:+.1f}" for metres in placement.shift)
    return f"({x}, {y}, {z}) mm and {placement.turn:+.2f} degrees from its layout"
