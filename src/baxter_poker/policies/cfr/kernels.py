"""Compiling this package's hot loops, so that threads can run them side by side."""

from __future__ import annotations

from typing import Any, Callable, TypeVar, cast

import numba
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    return _compile(function, _nrt=True)


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no new array, and so is spared the cost of counting references."""
    return _compile(function, _nrt=False)


def _compile(function: Function, **options: object) -> Function:
    options.update(nogil=True, fastmath=True, error_model="numpy")
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # there is nowhere to keep the result
        return cast(Function, numba.njit(**options)(function))
