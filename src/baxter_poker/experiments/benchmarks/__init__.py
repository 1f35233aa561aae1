"""Benchmarks. Each module but `figure` is a suite, with `measure(quick) -> Iterator[Figure]`."""
