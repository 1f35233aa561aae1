"""Compiling this package's hot loops, so that threads can run them side by side."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray

from baxter_poker.jit import Function, compiled

Array = NDArray[Any]
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    return compiled(function, **_OPTIONS)


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no new array, and so is spared the cost of counting references."""
    return compiled(function, **_OPTIONS, _nrt=False)
