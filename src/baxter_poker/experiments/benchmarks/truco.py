"""How long the Truco paper's Table 2 takes on two cores."""

from __future__ import annotations

import time
from typing import Iterator

from baxter_poker.arena.executors import open_executor
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.truco import MATCHES, TABLE_2, reproduce

_QUICK_FRACTION = 20


def measure(quick: bool) -> Iterator[Figure]:
    fraction = _QUICK_FRACTION if quick else 1
    start = time.perf_counter()
    with open_executor(jobs=2) as executor:
        list(reproduce(TABLE_2, 1, executor=executor))  # starts the workers, which is paid once
        started = time.perf_counter()
        rows = list(reproduce(TABLE_2, MATCHES // fraction, executor=executor))
        seconds = started - start + (time.perf_counter() - started) * fraction
    scaled = f", scaled up from 1/{fraction} of them" if quick else ""
    name = f"Table 2 on two cores, {len(rows) * MATCHES:,} matches{scaled}"
    yield Figure(name, seconds, "s", at_most=300)
