"""Benchmarks. Each module not in `TOOLS` is a suite: `measure(quick) -> Iterator[Figure]`."""

TOOLS = ("figure", "timing")
