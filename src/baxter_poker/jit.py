"""Compiling hot loops with numba."""

from __future__ import annotations

from typing import Any, Callable, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, **options: object) -> Function:
    """Compile at the first call, and keep the result beside the source or in the user's cache."""
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither place can be written to
        return cast(Function, numba.njit(**options)(function))
