"""Measure speed and memory, beside a peer in the same run where there is one."""

from __future__ import annotations

import argparse
import pkgutil
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

from baxter_poker.cli.output import print_json, print_table, say
from baxter_poker.errors import UnknownNameError
from baxter_poker.experiments import benchmarks
from baxter_poker.experiments.benchmarks.figure import Figure

_MODULES = pkgutil.iter_modules(benchmarks.__path__)
SUITES = [module.name for module in _MODULES if module.name not in benchmarks.TOOLS]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
    parser.add_argument("--quick", action="store_true", help="smaller samples, rougher figures")


def run(args: argparse.Namespace) -> None:
    for suite in args.suites:
        if suite not in SUITES:
            raise UnknownNameError("benchmark", suite, SUITES)
    results: list[tuple[str, Figure]] = []
    for suite in args.suites or SUITES:
        say(f"Measuring {suite}...")
        # A process for each suite, so that none is charged with another's memory.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            figures = process.submit(_measure, suite, args.quick).result()
            results += [(suite, figure) for figure in figures]
    if args.json:
        rows = [{"suite": suite, **row._asdict(), "met": row.met} for suite, row in results]
        print_json({"rows": rows})
    else:
        print_table(("", "measured", "target", ""), (_cells(*result) for result in results))


def _measure(suite: str, quick: bool) -> list[Figure]:
    return list(import_module(f"{benchmarks.__name__}.{suite}").measure(quick))


def _cells(suite: str, figure: Figure) -> tuple[str, ...]:
    name = f"{suite}: {figure.name}"
    if figure.value is None:
        return name, "not measured", "", figure.note
    digits = ",.0f" if abs(figure.value) >= 100 else ".3g"
    bounds = (("at least", figure.at_least), ("at most", figure.at_most))
    target = ", ".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
    verdict = {True: "met", False: "MISSED", None: ""}[figure.met]
    return name, f"{figure.value:{digits}} {figure.unit}", target, verdict
